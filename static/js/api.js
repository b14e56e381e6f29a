// Starts Swagger UI, whose own way of starting is an inline script that the security policy forbids.
const root = document.documentElement;
const place = /** @type {HTMLElement} */ (document.getElementById("api"));

Reflect.get(window, "SwaggerUIBundle")({
  domNode: place,
  url: place.dataset.schema,
  deepLinking: true,
  defaultModelsExpandDepth: -1,
  validatorUrl: null, // or it would send the schema's address to a site of its makers
  requestInterceptor(/** @type {{headers: Record<string, string | undefined>}} */ request) {
    request.headers["X-CSRFToken"] = place.dataset.csrf;
    return request;
  },
});

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
function followTheme() {
  root.classList.toggle("dark-mode", root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches);
}
followTheme();
prefersDark.addEventListener("change", followTheme);
new MutationObserver(followTheme).observe(root, { attributeFilter: ["data-theme"] });
