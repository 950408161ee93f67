// Live updates. Browsers allow six connections to a host, so one tab holds the stream and tells the others.

import { on, one } from "./dom.js";
import { guarded } from "./guard.js";
import { go } from "./navigation.js";
import { detail, refreshAll, rows, side } from "./panes.js";
import { place } from "./place.js";
import { complain, putAway } from "./toast.js";

const NAME = `wloop ${location.pathname}`;
const RETRY = 3000;
const SILENCE = 10_000; // the daemon sends a beat every four seconds
const MUTED = `${NAME} muted`;

const offline = one("#offline");
const tabs = new BroadcastChannel(NAME);
let stream = null; // only in the tab that holds it
let claim = null;
let watchdog;

const notifies = () => window.Notification?.permission === "granted" && !localStorage.getItem(MUTED);

function hear(news) {
  const isLost = news.kind === "lost";
  if (!isLost && !offline.hidden) putAway(); // it told of the lost connection
  if (offline.hidden === isLost) guarded(() => (offline.hidden = !isLost));
  document.body.dataset.connection = isLost ? "lost" : "live";
  document.body.toggleAttribute("data-notifies", notifies());
  if (isLost) {
    document.title = "(offline) wloop";
    return;
  }
  document.title = news.needsMe ? `(${news.needsMe}) wloop` : "wloop";
  if (document.hidden) return; // it connects anew when it is next in sight
  if (news.kind === "connected") refreshAll();
  else refreshFor(news);
}

function refreshFor({ changed, steps, intakes, daemon }) {
  const pr = Number(place.pr);
  const showsSteps = ["", "work"].includes(place.tab);
  if (changed.includes(pr) || (showsSteps && steps.includes(pr)) || (changed.length && place.view === "activity")) {
    detail.refresh();
  }
  if (changed.length || intakes || (daemon && !one("#rows .row"))) rows.refresh();
  if (changed.length || intakes || daemon) side.refresh();
}

function tell(news) {
  tabs.postMessage(news);
  hear(news);
}

function notify({ pr, tag, title, body }) {
  const notification = new Notification(title, { body, tag, icon: "static/favicon.svg" });
  notification.onclick = () => {
    window.focus();
    go({ view: "needs-me", pr: String(pr), q: "", tab: "" }, { remember: true });
    notification.close();
  };
}

/** A daemon that is frozen keeps the connection open, and says nothing. */
function expectBeat(own) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    if (stream !== own) return;
    tell({ kind: "lost" });
    connect();
  }, SILENCE);
}

function connect() {
  stream?.close();
  const own = (stream = new EventSource(notifies() ? "stream?notify" : "stream"));
  let kind;
  expectBeat(own);
  own.addEventListener("beat", () => expectBeat(own));
  own.onopen = () => (kind = "connected");
  own.onmessage = ({ data }) => {
    const { alerts, ...news } = JSON.parse(data);
    tell({ ...news, kind });
    kind = "changed";
    alerts.forEach(notify);
  };
  own.onerror = () => {
    tell({ kind: "lost" });
    // The browser tries again by itself, except after a refusal.
    if (own.readyState === EventSource.CLOSED) setTimeout(() => stream === own && connect(), RETRY);
  };
}

/** A browser may suspend a hidden tab, so one that comes into sight takes the stream over. */
async function lead(steal) {
  const own = (claim = new AbortController());
  const options = steal ? { steal } : { signal: own.signal };
  await navigator.locks.request(NAME, options, () => new Promise(connect)).catch(() => {});
  if (claim !== own) return;
  stream?.close();
  stream = null;
  lead(false);
}

function takeOver() {
  claim?.abort();
  lead(true);
}

export async function toggleNotifications(button) {
  if (notifies()) localStorage.setItem(MUTED, "yes");
  else if (button.hasAttribute("data-forbidden")) complain("Notifications are off in config.toml. Set notifications = true there.");
  else if ((await window.Notification?.requestPermission()) === "granted") localStorage.removeItem(MUTED);
  else complain("This browser does not let wloop notify you. Allow notifications in its settings for this site.");
  takeOver();
}

tabs.onmessage = ({ data }) => hear(data);
navigator.permissions.query({ name: "notifications" }).then((status) => (status.onchange = () => stream && connect()));
on("visibilitychange", () => document.hidden || takeOver());
lead(!document.hidden);
