// Finding elements, and showing the server's HTML in them.
export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];

// A part whose name begins with # is the HTML of that element. The focus survives its replacement.
export function showParts(parts) {
  for (const [name, html] of Object.entries(parts)) {
    const element = name.startsWith("#") && $(name);
    if (!element) continue;
    const focused = element.contains(document.activeElement) && document.activeElement.id;
    element.innerHTML = html;
    if (focused) (document.getElementById(focused) ?? element.querySelector("[id]:enabled"))?.focus({ preventScroll: true });
  }
}
