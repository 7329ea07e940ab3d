
// Each viewer's Discord has a language, which goes along with whatever they do.
if (Object.keys(LANGUAGES).length > 1) {
  const viewer = document.getElementById("viewer-picker");
  const picker = document.createElement("select");
  const byViewer = new Map();
  picker.id = "language-picker";
  picker.setAttribute("aria-label", "Language");
  for (const [locale, name] of Object.entries(LANGUAGES)) picker.add(new Option(name, locale));
  viewer.parentElement.append(picker);

  picker.addEventListener("change", () => byViewer.set(viewer.value, picker.value));
  viewer.addEventListener("change", () => (picker.value = byViewer.get(viewer.value) ?? "en-US"));

  const send = window.fetch;
  window.fetch = (url, request) => {
    if (!String(url).endsWith("/api/action") || typeof request.body !== "string") {
      return send(url, request);
    }
    const body = JSON.stringify({ ...JSON.parse(request.body), locale: picker.value });
    return send(url, { ...request, body });
  };
}
