export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const on = (event, handler) => document.addEventListener(event, handler);

/** Runs now, and each time that htmx has put something on the page, before the browser paints it. */
export function whenDrawn(handler) {
  on("htmx:after:settle", handler);
  handler();
}
