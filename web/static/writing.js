// While a dialog is open on a pull request, wloop starts no round there by itself.

import { one } from "./dom.js";

const RENEWAL = 30_000;

const sheet = one("#sheet");

function tell() {
  const pr = one("form", sheet)?.dataset.pr;
  const body = new URLSearchParams({ is_open: sheet.open });
  // A lost connection has its own red bar.
  if (pr) fetch(`pull-requests/${pr}/writing`, { method: "POST", body }).catch(() => {});
}

new MutationObserver(tell).observe(sheet, { attributeFilter: ["open"] });
setInterval(() => sheet.open && tell(), RENEWAL);
