// What keys and buttons do. The keys come from the help, which the server draws from its one table.

import * as changes from "./changes.js";
import { all, on, one } from "./dom.js";
import { openDialog, typesAhead } from "./opening.js";
import { toggleNotifications } from "./live.js";
import { back, enter, step, unfilter } from "./navigation.js";
import { decline } from "./offers.js";
import { detail } from "./panes.js";
import { place, queryOf } from "./place.js";
import { putAway } from "./toast.js";
import { forget, keep } from "./typing.js";
import { clear } from "./unsent.js";

/** Nothing is found while the detail still shows the pull request before. */
const inDetail = (selector) => all(`#detail > [data-pr="${CSS.escape(place.pr)}"] ${selector}`);
const focused = () => document.activeElement;
const replyBox = () => inDetail("[data-command=answer]")[0];
const inFinding = (command) => focused().closest(".finding")?.querySelector(`[data-command=${command}]`);
const clickInFinding = (command) => () => inFinding(command)?.click();
const clickInDetail = (command) => () => inDetail(`[data-command=${command}]`)[0]?.click();

function following(elements, current, by = 1) {
  return elements.at((elements.indexOf(current) + by) % elements.length);
}

function follow(selector, by) {
  const links = all(selector);
  following(links, links.find((link) => link.ariaCurrent), by)?.click();
}

let picked = null;
let unpicked = null; // what the key before this one had picked

// A key only picks a button. Enter as the very next key presses it, so no single key publishes or starts anything.
function pick(button) {
  if (!button || button.disabled) return;
  button.focus({ focusVisible: true });
  picked = button;
}

const pickNext = (command) => () => pick(following(inDetail(`[data-command=${command}]`), unpicked));

function nextFinding() {
  const finding = following(inDetail(".finding"), focused().closest(".finding"));
  finding?.focus({ preventScroll: true });
  finding?.scrollIntoView({ block: "nearest" });
}

function leave() {
  if (unpicked || putAway()) return;
  if (focused().id === "filter") unfilter();
  changes.unselect();
  if (focused().matches("input, textarea, select, button, .finding, .line, .path")) focused().blur();
  else if (place.q) unfilter();
  else back();
}

function send() {
  const { form } = focused();
  if (form?.matches(".sheet, :has(textarea)")) form.requestSubmit(one("button:not([type])", form));
}

const ENTER_IN = { filter: () => focused().blur(), "find-file": changes.openFoundFile };

const openOnLines = (name) => () => place.pr && openDialog(`pull-requests/${place.pr}/${name}${queryOf(changes.pointedAt())}`);

const askAboutLines = openOnLines("ask");
const commentOnLines = openOnLines("comment");

const shared = {
  new: () => one("#new").showModal(),
  help: () => one("#help").showModal(),
};

const byKey = {
  ...shared,
  next: () => step(1),
  previous: () => step(-1),
  enter: () => (ENTER_IN[focused().id] ?? enter)(),
  leave,
  view: (index) => follow("#side nav a", index ? 1 : -1),
  tab: (index) => follow("#detail .tabs a", index ? 1 : -1),
  filter: () => one("#filter").select(),
  forge: clickInDetail("forge"),
  line: (index, { shiftKey }) => changes.byLine(index ? 1 : -1, shiftKey),
  change: (index) => changes.byChange(index ? 1 : -1),
  file: (index) => changes.byFile(index ? 1 : -1),
  files: changes.findFile,
  context: changes.moreContext,
  scope: () => inDetail(".scope [aria-pressed=false]")[0]?.click(),
  option: (index) => pick(inDetail(".option")[index]),
  answer: () => replyBox()?.focus(),
  send,
  ask: () => (inFinding("ask_about") ? inFinding("ask_about").click() : askAboutLines()),
  comment: () => (inFinding("comment") ? inFinding("comment").click() : commentOnLines()),
  nudge: clickInDetail("nudge"),
  undo: pickNext("undo"),
  finding: nextFinding,
  edit: clickInFinding("edit"),
  edit_body: clickInDetail("edit_body"),
  drop: clickInFinding("drop"),
  reply: clickInFinding("reply"),
  fix: clickInFinding("fix"),
  start: pickNext("start"),
  stop: pickNext("stop"),
  pause: pickNext("pause"),
  track: pickNext("track"),
  guide: clickInDetail("guide"),
};

const byClick = {
  ...shared,
  ask: askAboutLines,
  comment: (button) => button.closest(".bar") && commentOnLines(),
  back,
  unfilter,
  notify: toggleNotifications,
  file: changes.showFile,
  files: changes.findFile,
  more: changes.more,
  close: (button) => button.closest("dialog").close(),
  decline,
  reopen: (button) => openDialog(button.parentElement.dataset.address),
  unkeep: (button) => clear(button.parentElement.dataset.address),
  readdress(button) {
    keep(replyBox(), button.closest("[data-question]").dataset.question);
    detail.refresh();
  },
  untype() {
    forget(place.pr);
    detail.refresh();
  },
};

const bindings = new Map(
  all("[data-keys]").flatMap(({ dataset }) => dataset.keys.split(" ").map((key, index) => [key, [dataset.runs, index]])),
);

function applies(command, { target }) {
  if (command === "send") return true;
  if (one("dialog[open]")) return false;
  if (command === "leave" || (command === "enter" && target.id in ENTER_IN)) return true;
  if (command === "line" && !one("#diff-lines")) return false;
  if (command === "enter" && target.matches("button, summary, a:not(.title[aria-current])")) return false;
  return !target.matches("input, textarea, select");
}

on("keydown", (event) => {
  if (typesAhead(event)) return;
  // Some layouts need AltGr or Option for the brackets, and Windows reports AltGr as Ctrl with Alt.
  const isModified = event.metaKey || (event.ctrlKey && !event.altKey);
  const [command, index] = bindings.get((isModified ? "Mod+" : "") + event.key) ?? [];
  if (event.repeat && event.target.matches("button") && ["Enter", " "].includes(event.key)) event.preventDefault();
  unpicked = picked === focused() && !["Enter", "Tab"].includes(event.key) ? picked : null;
  unpicked?.blur();
  if (!command || event.isComposing || !applies(command, event)) return;
  event.preventDefault();
  if (!event.repeat || ["next", "previous", "line", "change", "file"].includes(command)) byKey[command](index, event);
});

on("click", (event) => {
  const button = event.target.closest("[data-command]");
  // After the first click of two, Drop has become Undo.
  if (event.detail > 1 && button?.dataset.command === "drop") event.preventDefault();
  byClick[button?.dataset.command]?.(button);
  // A button that kept the focus after a click would be pressed again by a stray Enter.
  if (event.detail && focused().matches("[data-guard] button")) focused().blur();
});

// A choice does not wait for the person to come back from elsewhere.
addEventListener("blur", () => focused().matches("[data-guard] button") && focused().blur());

// Once the box is empty, it no longer belongs to an earlier question.
on("input", ({ target }) => target === replyBox() && !target.value && detail.refresh());
