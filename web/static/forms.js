// What follows a form: its text is cleared only once wloop has taken it, and an answer leads to the next question.

import { all, on, one, whenDrawn } from "./dom.js";
import { expectEdit } from "./guard.js";
import { afterQuestion, go } from "./navigation.js";
import { refreshAll } from "./panes.js";
import { place } from "./place.js";
import { complain } from "./toast.js";
import { forget, typedFor, typedText } from "./typing.js";
import { clear } from "./unsent.js";

const sheet = one("#sheet");

// An option for the agent takes along what was typed for that very question, in the card and in the list alike.
on("htmx:config:request", ({ detail: { ctx } }) => {
  const { form, submitter, body } = ctx.request;
  const pr = form?.matches(".options") && form.dataset.answers;
  if (pr && !submitter.hasAttribute("data-publishes") && typedFor(pr) === body.get("question")) body.set("text", typedText(pr));
});

// By the time of the reply, a live update may have taken the form and its row off the page.
on("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST") return;
  const { form, body } = ctx.request;
  const { answers, edits } = form.dataset;
  ctx.sent = {
    form,
    dialog: form.closest("dialog"),
    next: answers === place.pr ? afterQuestion(answers) : null,
    takesText: answers && body.has("text"),
    leavesText: answers && !body.has("text") && typedText(answers).trim(),
    shown: edits === undefined ? null : expectEdit(),
  };
  for (const refusal of all(".refusal", form)) refusal.replaceChildren();
});

on("htmx:finally:request", async ({ detail: { ctx } }) => {
  if (!ctx.sent) return;
  if (!ctx.response) unreached(ctx.sent);
  else if (ctx.response.status === 200) await taken(ctx.sent, ctx.response.headers);
  await refreshAll();
  if (ctx.response?.status === 409 && ctx.sent.dialog) catchUp(ctx.sent.form);
  ctx.sent.shown?.();
});

async function taken({ form, dialog, next, takesText, leavesText }, headers) {
  if (takesText) forget(form.dataset.answers);
  if (leavesText) one("#toast p").append(" What you had typed is kept, and was not sent.");
  if (form.dataset.unsent) {
    form.reset();
    clear(form.dataset.unsent);
  }
  dialog?.close();
  if (headers.has("wloop-view")) {
    await go({ view: headers.get("wloop-view"), pr: headers.get("wloop-pr") ?? "", q: "", tab: "" }, { remember: true });
  } else if (next !== null && form.dataset.answers === place.pr) {
    document.activeElement.blur();
    await go({ pr: next, tab: "" });
  }
}

function unreached({ form }) {
  const text = "wloop did not reply, so this may not have arrived. Your text is kept.";
  const refusal = one(".refusal", form);
  if (refusal) refusal.textContent = text;
  else complain(text);
}

/** The draft changed under an open editor. The person has been told, so saving again may replace that change. */
function catchUp(form) {
  const [question, version] = askedNow(form)?.split(" ") ?? [];
  if (!form.elements.version || !question) return;
  form.elements.question.value = question;
  form.elements.version.value = version;
  one(".refusal p", form).append(" Save again to use your text all the same.");
}

function askedNow(form) {
  return document.getElementById(`pr-${form.dataset.pr}`)?.dataset.asked;
}

whenDrawn(() => {
  const warning = one("form[data-edits] [data-outdated]", sheet);
  if (warning) warning.hidden = askedNow(warning.closest("form")) === warning.dataset.outdated;
});
