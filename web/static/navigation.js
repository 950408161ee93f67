// Moves between views, pull requests and tabs. Only the person moves the selection.

import { all, on, one, whenDrawn } from "./dom.js";
import { detail, rows, side } from "./panes.js";
import { place, readAddress, writeAddress } from "./place.js";

const sideBySide = matchMedia("(min-width: 820px)");
const filter = one("#filter");
let lastIndex = 0; // where the selection was, for when its row has left the list

const listed = () => all("#rows .row");
const selectedRow = () => document.getElementById(`row-${place.pr}`);

/** The first row in sight, and where it is. A scroll position would not do, since rows out of sight have no true height. */
function topOfList() {
  const edge = rows.element.getBoundingClientRect().top;
  const row = listed().find((each) => each.getBoundingClientRect().top >= edge);
  return row && { id: row.id, top: row.getBoundingClientRect().top };
}

export async function go(changes, options) {
  const before = { ...place };
  if (options?.remember) history.replaceState(topOfList(), "");
  Object.assign(place, changes);
  writeAddress(options);
  await show(before);
}

async function show(before) {
  if (filter.value !== place.q) filter.value = place.q;
  if (place.view !== before.view || place.q !== before.q) {
    await Promise.all([side.refresh(), rows.refresh()]);
    if (place.q !== before.q && sideBySide.matches && !selectedRow()) place.pr = "";
  }
  selectByDefault();
  mark();
  selectedRow()?.scrollIntoView({ block: "nearest" });
  const drawn = one("#detail > article");
  await detail.refresh();
  mark();
  if (drawn !== one("#detail > article")) detail.element.scrollTop = 0;
  if (before.view === "activity") selectedRow()?.scrollIntoView({ block: "nearest" }); // the list was hidden until now
}

/** Returns whether it selected one. */
function selectByDefault() {
  const first = one(`#rows-${place.view} > .row`);
  const selects = Boolean(!place.pr && first && sideBySide.matches);
  if (selects) place.pr = first.dataset.pr;
  writeAddress();
  return selects;
}

function mark() {
  const row = selectedRow();
  for (const link of all("#rows [aria-current]")) link.removeAttribute("aria-current");
  if (row) {
    one(".title", row).setAttribute("aria-current", "true");
    lastIndex = listed().indexOf(row);
  }
  document.body.toggleAttribute("data-selected", Boolean(place.pr));
  document.body.dataset.view = detail.view;
  one("#view-name").textContent = one(`#view-${rows.view} .name`).textContent;
}

export function step(by) {
  const candidates = listed();
  const index = !place.pr ? 0 : selectedRow() ? lastIndex + by : lastIndex + Math.min(by, 0);
  const row = candidates[Math.max(0, Math.min(index, candidates.length - 1))];
  if (!row) return;
  document.activeElement.blur();
  go({ pr: row.dataset.pr });
}

/** Where to go once that pull request's question is answered. */
export function afterQuestion(pr) {
  const candidates = listed();
  const index = candidates.findIndex((row) => row.dataset.pr === pr);
  const others = [...candidates.slice(index + 1), ...candidates.slice(0, Math.max(index, 0))];
  const next = others.find((row) => "asks" in row.dataset);
  return (place.view === "needs-me" ? (next ?? others[0])?.dataset.pr ?? "" : next?.dataset.pr) ?? pr;
}

export function enter() {
  if (place.pr) detail.element.focus();
  else step(0);
}

export function back() {
  if (sideBySide.matches && selectedRow()) document.activeElement.blur();
  else go({ pr: "", tab: "" });
}

export const unfilter = () => go({ q: "" });

on("click", (event) => {
  const link = event.target.closest("a[data-go]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const wanted = Object.fromEntries(new URL(link.href).searchParams);
  go(wanted.view ? { q: "", pr: "", tab: "", ...wanted } : wanted, { remember: true });
});

filter.addEventListener("input", () => go({ q: filter.value }));

addEventListener("popstate", async ({ state }) => {
  const before = { ...place };
  readAddress();
  await show(before);
  const row = state && document.getElementById(state.id);
  if (row) rows.element.scrollTop += row.getBoundingClientRect().top - state.top;
});

sideBySide.addEventListener("change", () => go({}));

whenDrawn(() => {
  if (selectByDefault()) detail.refresh();
  mark();
});
selectedRow()?.scrollIntoView({ block: "nearest" });
