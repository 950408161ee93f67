// What follows a form: its text is cleared only once wloop has taken it, and an answer leads to the next question.

import { all, on, one } from "./dom.js";
import { expectEdit } from "./guard.js";
import { afterQuestion, go } from "./navigation.js";
import { refreshAll } from "./panes.js";
import { place } from "./place.js";
import { complain } from "./toast.js";
import { forget } from "./typing.js";

const sheet = one("#sheet");

// By the time of the reply, a live update may have taken the form and its row off the page.
on("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST") return;
  const { form, submitter } = ctx.request;
  const { answers, edits } = form.dataset;
  const reply = answers && form.closest(".question")?.querySelector("textarea");
  const publishes = submitter?.hasAttribute("data-publishes");
  ctx.sent = {
    form,
    dialog: form.closest("dialog"),
    next: answers === place.pr ? afterQuestion(answers) : null,
    reply: publishes ? null : reply,
    leavesText: publishes && Boolean(reply?.value.trim()),
    shown: edits === undefined ? null : expectEdit(),
  };
  for (const refusal of all(".refusal", form)) refusal.replaceChildren();
});

on("htmx:finally:request", async ({ detail: { ctx } }) => {
  if (ctx.target === sheet && ctx.response?.status === 200 && !sheet.open) sheet.showModal();
  if (!ctx.sent) return;
  if (!ctx.response) unreached(ctx.sent);
  else if (ctx.response.status === 200) await taken(ctx.sent, ctx.response.headers);
  await refreshAll();
  if (ctx.response?.status === 409 && ctx.sent.dialog) catchUp(ctx.sent.form);
  ctx.sent.shown?.();
});

async function taken({ form, dialog, next, reply, leavesText }, headers) {
  if (reply) forget(reply);
  if (leavesText) one("#toast p").append(" What you had typed is kept, and was not sent.");
  if (dialog) {
    form.reset();
    dialog.close();
  }
  if (headers.has("wloop-pr")) {
    await go({ view: headers.get("wloop-view"), pr: headers.get("wloop-pr"), q: "", tab: "" }, { remember: true });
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
  const { question, version } = one("#detail [data-question]")?.dataset ?? {};
  if (!form.elements.version || form.elements.question.value !== question) return;
  form.elements.version.value = version;
  one(".refusal p", form).append(" Save again to use your text all the same.");
}
