// Live updates. Browsers allow six connections to a host, so one tab holds the stream and tells the others.

import { on, one } from "./dom.js";
import { guarded } from "./guard.js";
import { go } from "./navigation.js";
import { detail, refreshAll, rows, side } from "./panes.js";
import { place } from "./place.js";

const NAME = `wloop ${location.pathname}`;
const RETRY = 3000;

const offline = one("#offline");
const tabs = new BroadcastChannel(NAME);
let stream = null; // only in the tab that holds it
let claim = null;

const permission = () => window.Notification?.permission;

function hear(news) {
  const isLost = news.kind === "lost";
  if (offline.hidden === isLost) guarded(() => (offline.hidden = !isLost));
  document.body.dataset.connection = isLost ? "lost" : "live";
  document.body.dataset.notifications = permission();
  if (isLost) {
    document.title = "(offline) wloop";
    return;
  }
  document.title = news.needsMe ? `(${news.needsMe}) wloop` : "wloop";
  if (document.hidden) return; // it connects anew when it is next in sight
  if (news.kind === "connected") refreshAll();
  else refreshFor(news);
}

function refreshFor({ changed, steps, daemon }) {
  const pr = Number(place.pr);
  const showsSteps = ["", "work"].includes(place.tab);
  if (changed.includes(pr) || (showsSteps && steps.includes(pr)) || (changed.length && place.view === "activity")) {
    detail.refresh();
  }
  if (changed.length || (daemon && !one("#rows .row"))) rows.refresh();
  if (changed.length || daemon) side.refresh();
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

function connect() {
  stream?.close();
  const own = (stream = new EventSource(permission() === "granted" ? "stream?notify" : "stream"));
  let kind;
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

export async function askToNotify() {
  await Notification.requestPermission();
  takeOver();
}

tabs.onmessage = ({ data }) => hear(data);
navigator.permissions.query({ name: "notifications" }).then((status) => (status.onchange = () => stream && connect()));
on("visibilitychange", () => document.hidden || takeOver());
lead(!document.hidden);
