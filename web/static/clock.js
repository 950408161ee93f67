// Writes every time on the page, by the daemon's clock, so that nothing has to be fetched as time passes.

import { all, one, whenDrawn } from "./dom.js";

const UNITS = JSON.parse(document.body.dataset.timeUnits);
const full = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const second = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

let told;
let skew = 0;

/** The twin of `rough_duration` in wloop/core/text/durations.py. */
function roughDuration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? UNITS.at(-1);
  return `${Math.floor(seconds / size)} ${unit}`;
}

const STYLES = {
  age: (past) => (past < 60 ? "now" : roughDuration(past)),
  ago: (past) => (past < 60 ? "just now" : `${roughDuration(past)} ago`),
  countdown: (past) => (past >= 0 ? "now" : `in ${roughDuration(Math.ceil(-past))}`),
  clock: (_, date) => full.format(date),
  second: (_, date) => second.format(date),
};

function write(selector) {
  const { now } = one("[data-now]").dataset;
  if (now !== told) [told, skew] = [now, Date.parse(now) - Date.now()];
  for (const time of all(selector)) {
    const date = new Date(time.dateTime);
    const text = STYLES[time.dataset.style]((Date.now() + skew - date) / 1000, date);
    if (time.textContent !== text) time.textContent = text;
    time.title ||= full.format(date);
  }
}

whenDrawn(() => write("time[data-style]:empty"));
setInterval(() => document.hidden || write("time[data-style]"), 1000);
