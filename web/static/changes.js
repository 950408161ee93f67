// Reading a diff: its pages, the list of files, and a cursor that moves by line, change and file.

import { all, on, one, whenDrawn } from "./dom.js";

const ROWS = "#diff-lines :is(.code[data-path] > .path, .line[data-new])";

let remarks; // stands for the findings and threads that the pages were drawn with
let anchor = null; // where a selection of lines began
let loading = null;

const load = (target, swap, options) => htmx.ajax("GET", target.dataset.source, { source: target, target, swap, ...options });
const cursor = () => document.activeElement.closest(ROWS) ?? document.activeElement.closest(".remark");
const isChanged = (row) => Boolean(row?.matches(".added, .removed"));

export function more() {
  const button = one("#diff-lines .more");
  return (loading ??= button && load(button, "outerHTML").finally(() => (loading = null)));
}

// A page is fetched, or fetched again, only as it comes near, so the size of the diff does not matter.
const near = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      near.unobserve(target);
      if (target.matches(".more")) more();
      else load(target, "outerMorph", { select: ".lines" });
    }
  },
  { rootMargin: "400px" },
);

whenDrawn(() => {
  const now = one("[data-remarks]")?.dataset.remarks;
  if (now !== remarks) all("#diff-lines .lines").forEach((page) => near.observe(page));
  remarks = now;
  all("#diff-lines .more").forEach((button) => near.observe(button));
});

/** The selected lines, which are all in one file. */
const selected = () => all("#diff-lines .line.selected");

/** Where the person points, as wloop names lines: on the new side, unless they are all removed from the base. */
export function pointedAt() {
  const file = (selected()[0] ?? cursor())?.closest("[data-path]");
  if (!file) return {};
  const { head, newOnly } = one("#diff-lines").dataset;
  const numbers = (side) => selected().map((line) => line.dataset[side]).filter(Boolean);
  // What is new counts its removed lines on the reviewed head, where no comment can go.
  const side = numbers("new").length || newOnly !== undefined ? "new" : "old";
  const [first, last] = [numbers(side)[0], numbers(side).at(-1)];
  return { path: file.dataset.path, head, line: last, start_line: first === last ? "" : first, side: last && side };
}

export function unselect() {
  for (const line of selected()) line.classList.remove("selected");
}

function moveTo(row, { extend = false, block = "nearest" } = {}) {
  const pathOf = (each) => each?.closest("[data-path]").dataset.path;
  if (!extend || !anchor?.isConnected || pathOf(anchor) !== pathOf(row)) anchor = row;
  const rows = all(ROWS);
  const [from, to] = [rows.indexOf(anchor), rows.indexOf(row)].sort((a, b) => a - b);
  unselect();
  for (const line of rows.slice(from, to + 1)) if (line.matches(".line")) line.classList.add("selected");
  row.tabIndex = -1;
  row.focus({ preventScroll: true });
  (row.matches(".path") ? row.parentElement : row).scrollIntoView({ block });
}

/** Goes to the next row that `isWanted`, from the cursor or else from the top of the screen. */
async function seek(by, isWanted, options) {
  if (!one("#diff-lines")) return;
  const top = one("#detail .bar").getBoundingClientRect().bottom;
  const from = cursor();
  const side = by > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const isBeyond = (row) => (from ? from.compareDocumentPosition(row) & side : (row.getBoundingClientRect().top - top) * by > 0);
  const find = () => all(ROWS)[by > 0 ? "find" : "findLast"]((row, index, rows) => isBeyond(row) && isWanted(row, rows[index - 1]));
  let button;
  while (!find() && by > 0 && one("#diff-lines .more") && button !== one("#diff-lines .more")) {
    button = one("#diff-lines .more");
    await more();
  }
  if (find()) moveTo(find(), options);
}

export const byLine = (by, extend) => seek(by, () => true, { extend });
export const byChange = (by) => seek(by, (row, before) => isChanged(row) && !isChanged(before), { block: "center" });

export async function byFile(by) {
  const before = cursor();
  await seek(by, (row) => row.matches(".path"), { block: "start" });
  if (by > 0 || cursor() !== before) return;
  // The list of files has led into the middle of the diff, and nothing above that is loaded.
  const start = Number(one("#diff-lines .lines")?.id.replace("lines-", ""));
  const earlier = all(".files [data-start]").findLast((button) => Number(button.dataset.start) < start);
  if (earlier) await showFile(earlier);
}

export async function showFile(button) {
  const target = one("#diff-lines");
  await htmx.ajax("GET", `${target.dataset.source}&start=${button.dataset.start}`, { source: target, target, swap: "innerHTML" });
  one(".files").open = false;
  if (one(ROWS)) moveTo(one(ROWS), { block: "start" });
}

/** Unfolds what is nearest to the cursor: a gap between hunks, or a line that is cut. */
export function moreContext() {
  const from = cursor() ?? one("#view-name");
  const distance = (button) => Math.abs(button.getBoundingClientRect().top - from.getBoundingClientRect().top);
  const isAbove = (button) => button.getBoundingClientRect().top < from.getBoundingClientRect().top;
  const facesCursor = (button) => (button.dataset.toward === "up") === isAbove(button);
  const buttons = all("[data-command=context]", from.closest("[data-path]") ?? document).filter((button) => button.checkVisibility());
  buttons.sort((a, b) => distance(a) - distance(b) || facesCursor(b) - facesCursor(a))[0]?.click();
}

export function findFile() {
  if (!one(".files")) return;
  one(".files").open = true;
  one("#find-file").select();
}

export const openFoundFile = () => one(".files li:not([hidden]) button")?.click();

on("input", ({ target }) => {
  if (target.id !== "find-file") return;
  const words = target.value.toLowerCase().split(/\s+/);
  for (const item of all(".files li")) item.hidden = !words.every((word) => item.firstChild.textContent.toLowerCase().includes(word));
});

on("mousedown", (event) => {
  const line = event.target.closest("#diff-lines .line[data-new] > :is(i, b)")?.parentElement;
  if (!line) return;
  event.preventDefault();
  moveTo(line, { extend: event.shiftKey });
});
