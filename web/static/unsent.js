// Keeps what the person has entered in a dialog until wloop has taken it or they clear it.
// A form names itself in `data-unsent`, by the address that opens it again.

import { all, on, one, whenDrawn } from "./dom.js";
import { guarded } from "./guard.js";

const KEY = `${location.pathname} unsent`;

const kept = () => JSON.parse(sessionStorage.getItem(KEY)) ?? {};
const isBox = (field) => ["radio", "checkbox"].includes(field.type);
const nameOf = (field) => (isBox(field) ? `${field.name}=${field.value}` : field.name);
const property = (field) => (isBox(field) ? "checked" : "value");
const fieldsOf = (form) => all("input:not([type=hidden]), textarea", form);
const isChanged = (field) => (isBox(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue);

function store(name, entry) {
  sessionStorage.setItem(KEY, JSON.stringify({ ...kept(), [name]: entry }));
}

export function clear(name) {
  store(name, undefined);
  list();
}

on("input", ({ target: { form } }) => {
  if (!form?.dataset.unsent) return;
  const changed = fieldsOf(form).filter(isChanged);
  const entry = {
    pr: form.dataset.pr,
    title: one("h2", form)?.textContent,
    text: changed.filter((field) => !isBox(field) || field.checked).map((field) => field.value).join("\n"),
    values: Object.fromEntries(changed.map((field) => [nameOf(field), field[property(field)]])),
  };
  store(form.dataset.unsent, changed.length ? entry : undefined);
});

export function restore(form) {
  const { values = {} } = kept()[form.dataset.unsent] ?? {};
  for (const field of fieldsOf(form)) {
    const value = values[nameOf(field)];
    if (value !== undefined && value !== field[property(field)]) field[property(field)] = value;
  }
}

/** A dialog that was closed leaves its text on its pull request, so that none is out of sight when a verdict is picked. */
function list() {
  const shelf = one("#detail .unsent");
  const open = one("dialog[open] form")?.dataset.unsent;
  const entries = Object.entries(kept()).filter(([name, { pr }]) => pr && pr === shelf?.dataset.pr && name !== open);
  if (!shelf || shelf.shows === JSON.stringify(entries)) return;
  shelf.shows = JSON.stringify(entries);
  guarded(() => shelf.replaceChildren(...entries.map(notice)));
}

function notice([name, { title, text }]) {
  const item = one("#unsent").content.firstElementChild.cloneNode(true);
  item.dataset.address = name;
  one("strong", item).textContent = title;
  one("p", item).textContent = text;
  return item;
}

document.addEventListener("close", list, { capture: true });

whenDrawn(() => {
  all("form[data-unsent]").forEach(restore);
  list();
});
