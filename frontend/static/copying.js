// A button with `data-copies` copies the field that it names.

for (const button of document.querySelectorAll("[data-copies]")) {
  const link = /** @type {HTMLInputElement} */ (document.getElementById(button.getAttribute("data-copies") ?? ""));
  link.onfocus = () => link.select();
  button.addEventListener("click", async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      button.textContent = "Copied";
    } catch {
      // `navigator.clipboard` is missing on the plain HTTP of a LAN, so use the older command.
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}

export {};
