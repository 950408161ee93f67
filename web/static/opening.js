// Opens the dialogs that the server draws. What is typed while one is on its way goes into it, and runs no command.

import { on, one } from "./dom.js";

const sheet = one("#sheet");
let ahead = null; // what has been typed since a dialog was asked for

// The element in page.html says where a refusal goes.
export function openDialog(address) {
  ahead = "";
  htmx.ajax("GET", address, { source: one("#opener"), target: sheet, opensDialog: true });
}

export function typesAhead(event) {
  if (ahead === null || event.ctrlKey || event.metaKey) return false;
  event.preventDefault();
  if (event.key.length === 1) ahead += event.key;
  return true;
}

on("click", ({ target }) => {
  const address = target.closest("[data-opens]")?.dataset.opens;
  if (address && ahead === null) openDialog(address);
});

on("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.opensDialog) return;
  const typed = ahead;
  ahead = null;
  if (ctx.response?.status !== 200 || sheet.open) return;
  sheet.showModal();
  const box = one("[autofocus]", sheet);
  if (!box) return;
  box.setRangeText(typed, box.value.length, box.value.length, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
