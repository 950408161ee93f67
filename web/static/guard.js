// A click counts only for what the person had time to see. Buttons that have just appeared, moved or changed their
// meaning take no click for a moment, which also keeps a double click off the next question.

import { all, on, one } from "./dom.js";
import { complain } from "./toast.js";

const MOVED = 500;
const REWRITTEN = 1500;

const heldUntil = new Map();
let positions = new Map();
let card = cardNow();
let ownEdits = 0;
let press = null; // the pointer's latest
let isOwnMove = false; // the person has asked for another place, so they expect other buttons

function cardNow() {
  const element = one("#detail [data-question]");
  return element && { element, ...element.dataset };
}

// A row stands in for the buttons at its foot, since the inside of one that is out of sight is not laid out.
const positionOf = (form) => (form.closest(".row") ?? form).getBoundingClientRect().bottom;
const measure = () => new Map(all("[data-guard]").map((form) => [form.dataset.guard, positionOf(form)]));

function hold(key, milliseconds) {
  heldUntil.set(key, Math.max(heldUntil.get(key) ?? 0, performance.now() + milliseconds));
}

let timer;
function apply() {
  for (const [key, until] of heldUntil) if (until <= performance.now()) heldUntil.delete(key);
  for (const form of all("[data-guard]")) form.classList.toggle("held", ownEdits > 0 || heldUntil.has(form.dataset.guard));
  clearTimeout(timer);
  if (heldUntil.size) timer = setTimeout(apply, Math.min(...heldUntil.values()) - performance.now());
}

/** Call as the person sends an edit, and what it returns once the page shows the result. */
export function expectEdit() {
  ownEdits += 1;
  apply();
  return () => {
    ownEdits -= 1;
    apply();
  };
}

function noticeRewriting() {
  const before = card;
  card = cardNow();
  if (!card || card.element !== before?.element) return;
  const isSame = card.version === before.version && card.seen === before.seen;
  if (card.question === before.question && (isSame || ownEdits)) return;
  one("[id^=changed-]", card.element).hidden = false;
  for (const form of all("[data-guard]", card.element)) hold(form.dataset.guard, REWRITTEN);
}

function holdWhatMoved() {
  for (const form of all("[data-guard]")) {
    const isInPlace = Math.abs(positionOf(form) - positions.get(form.dataset.guard)) < 4;
    if (!isInPlace && (!isOwnMove || wasJustPressed(form.closest(".row") ?? form))) hold(form.dataset.guard, MOVED);
  }
  apply();
}

function wasJustPressed(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const { x, y, at } = press ?? {};
  return performance.now() - at < 2 * MOVED && left <= x && x <= right && top <= y && y <= bottom;
}

/** For a change to the page that htmx does not make. */
export function guarded(change) {
  [positions, isOwnMove] = [measure(), false];
  change();
  holdWhatMoved();
}

on("pointerdown", ({ x, y }) => (press = { x, y, at: performance.now() }));
on("htmx:before:swap", ({ detail: { ctx } }) => ([positions, isOwnMove] = [measure(), Boolean(ctx.isElsewhere)]));

on("htmx:after:settle", () => {
  noticeRewriting();
  holdWhatMoved();
});

on("click", (event) => {
  const form = event.target.closest(".held");
  if (form && form === event.target && event.detail === 1) {
    complain("That changed just as you clicked. Nothing was sent.");
  }
});
