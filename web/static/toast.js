// The one line that says how the last thing went. Good news fades; a refusal stays until it is put away.

import { on, one } from "./dom.js";

const toast = one("#toast");

export function complain(text) {
  const line = Object.assign(document.createElement("div"), { className: "refused", textContent: text });
  toast.replaceChildren(line);
}

/** Returns whether there was a refusal to put away. */
export function putAway() {
  const wasRefusal = Boolean(one(".refused", toast));
  toast.replaceChildren();
  return wasRefusal;
}

toast.addEventListener("click", putAway);
toast.addEventListener("animationend", (event) => event.animationName === "fade" && putAway());

// What wloop itself did not word, such as the gate's plain text, is shown as text.
on("htmx:before:swap", (event) => {
  const { response, text, pane } = event.detail.ctx;
  if (response.status < 400 || response.headers.get("content-type")?.startsWith("text/html")) return;
  event.preventDefault();
  if (!pane || response.status >= 500) complain(text);
});
