// A classic script in the head, so that a chosen theme holds from the first paint. Any `data-switch-theme` button works.
{
  const root = document.documentElement;
  const chosen = localStorage.getItem("theme");
  if (chosen) root.dataset.theme = chosen;

  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-switch-theme]"))) return;
    const current = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    root.dataset.theme = current === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme);
  });
}
