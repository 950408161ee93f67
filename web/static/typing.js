// Keeps an answer that the person has typed, through live updates, a look at another pull request, and a reload.

import { all, on, whenDrawn } from "./dom.js";

const keyOf = (id) => `${location.pathname} ${id}`;
const kept = (id) => JSON.parse(sessionStorage.getItem(keyOf(id)));

/** The question that the text in a pull request's answer box was written for. */
export const typedFor = (pr) => kept(`reply-${pr}`)?.question;

export const typedText = (pr) => kept(`reply-${pr}`)?.text ?? "";

export function keep(box, question = kept(box.id)?.question) {
  question ??= box.closest("[data-question]")?.dataset.question;
  if (box.value === box.defaultValue) sessionStorage.removeItem(keyOf(box.id));
  else sessionStorage.setItem(keyOf(box.id), JSON.stringify({ text: box.value, question }));
}

export function forget(pr) {
  sessionStorage.removeItem(keyOf(`reply-${pr}`));
  const box = document.getElementById(`reply-${pr}`);
  if (box) box.value = "";
}

on("input", ({ target }) => target.matches("[data-keep]") && keep(target));

whenDrawn(() => {
  for (const box of all("[data-keep]")) {
    const text = kept(box.id)?.text;
    if (text !== undefined && text !== box.value) box.value = text;
  }
});
