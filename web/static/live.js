// Live updates. Browsers allow six connections to a host, so one tab holds the stream and tells the others.

import { on, one } from "./dom.js";
import { go } from "./navigation.js";
import { detail, refreshAll, rows, side } from "./panes.js";
import { place } from "./place.js";

const NAME = `wloop ${location.pathname}`;
const RETRY = 3000;

const tabs = new BroadcastChannel(NAME);
let stream = null; // only in the tab that holds it
let lastWord = null;
let isBehind = false;

const permission = () => window.Notification?.permission;

function hear(news) {
  const isLost = news.kind === "lost";
  one("#offline").hidden = !isLost;
  document.body.dataset.connection = isLost ? "lost" : "live";
  document.body.dataset.notifications = permission();
  if (isLost) {
    document.title = "(offline) wloop";
    return;
  }
  document.title = news.needsMe ? `(${news.needsMe}) wloop` : "wloop";
  if (document.hidden) isBehind = true;
  else if (news.kind === "connected") refreshAll();
  else refreshFor(news);
}

function refreshFor({ loops, steps, daemon }) {
  const pr = Number(place.pr);
  const showsSteps = ["", "work"].includes(place.tab);
  if (loops.includes(pr) || (showsSteps && steps.includes(pr)) || (loops.length && place.view === "activity")) {
    detail.refresh();
  }
  if (loops.length || (daemon && !one("#rows .row"))) rows.refresh();
  if (loops.length || daemon) side.refresh();
}

function tell(news) {
  lastWord = news;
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

function permissionChanged() {
  document.body.dataset.notifications = permission();
  if (stream) connect();
}

export async function askToNotify() {
  await Notification.requestPermission();
  tabs.postMessage({ kind: "permission" });
  permissionChanged();
}

tabs.onmessage = ({ data }) => {
  if (data.kind === "permission") permissionChanged();
  else if (data.kind !== "hello") hear(data);
  else if (lastWord) tabs.postMessage({ ...lastWord, kind: lastWord.kind === "lost" ? "lost" : "connected" });
};
tabs.postMessage({ kind: "hello" });

// The lock passes to another tab when this one closes.
navigator.locks.request(NAME, () => new Promise(connect));
navigator.permissions.query({ name: "notifications" }).then((status) => (status.onchange = permissionChanged));

on("visibilitychange", () => {
  if (!document.hidden && isBehind) refreshAll();
  isBehind &&= document.hidden;
});
