// The profile rule that is offered for a finding stays, on every tab, until the person adds or declines it.

import { all, one, whenDrawn } from "./dom.js";
import { clear, restore } from "./unsent.js";

const KEY = `${location.pathname} offers`;

const offers = () => JSON.parse(sessionStorage.getItem(KEY)) ?? {};
const store = (key, html) => sessionStorage.setItem(KEY, JSON.stringify({ ...offers(), [key]: html }));

export function decline({ form }) {
  clear(form.dataset.unsent);
  store(form.dataset.offer, "");
  draw();
}

function fill(slot, html) {
  if ((slot.shows ?? "") === html) return;
  slot.innerHTML = slot.shows = html;
  htmx.process(slot);
  all("form", slot).forEach(restore);
}

/** An offer whose finding is not on this tab goes below the tab. */
function draw() {
  const spare = one("#detail .offer[data-pr]");
  const homeless = [];
  for (const [key, html] of Object.entries(offers())) {
    const slot = document.getElementById(`offer-${key}`);
    if (slot) fill(slot, html);
    else if (key.startsWith(`${spare?.dataset.pr}-`) && html.startsWith("<form")) homeless.push(html);
  }
  if (spare) fill(spare, homeless.join(""));
}

whenDrawn(() => {
  for (const news of all("#toast template")) {
    store(news.dataset.offer, news.innerHTML.trim());
    news.remove();
  }
  draw();
});
