// Shows what a site's selectors find, as they are typed.

const PAUSE_MS = 300;

const form = /** @type {HTMLFormElement} */ (document.getElementById("site"));
let timer = 0;
let latest = new AbortController();

async function preview() {
  latest.abort();
  latest = new AbortController();
  try {
    const response = await fetch(location.href, { method: "POST", body: new FormData(form), signal: latest.signal });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("preview");
    if (fresh) document.getElementById("preview")?.replaceWith(fresh);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  }
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE_MS);
});
preview();
