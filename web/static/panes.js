// The three panes, each drawn by the server and morphed in place.

import { on, one } from "./dom.js";
import { place, queryOf } from "./place.js";
import { typedFor } from "./typing.js";

class Pane {
  #isStale = false;
  #running = null;
  #drawn;

  constructor(name, values) {
    this.element = one(`#${name}`);
    this.address = () => name + queryOf(values());
    this.#drawn = { address: this.address() };
  }

  /** The view that it shows, which is not the wanted one while wloop is out of reach. */
  get view() {
    return new URLSearchParams(this.#drawn.address.split("?")[1]).get("view");
  }

  /** One request at a time. Resolves once the pane shows a reply that was asked for after this call. */
  refresh() {
    this.#isStale = true;
    return (this.#running ??= this.#catchUp());
  }

  async #catchUp() {
    while (this.#isStale) {
      this.#isStale = false;
      const { element } = this;
      const address = this.address();
      const own = { pane: this, address, isElsewhere: address !== this.#drawn.address };
      await htmx.ajax("GET", address, { source: element, target: element, swap: "innerMorph", ...own });
      this.#isStale ||= address !== this.address();
    }
    this.#running = null;
  }

  /** It keeps what it shows, rather than take an error, the same again, or a place that the person has left. */
  takes({ address, response, text }) {
    if (response.status !== 200 || address !== this.address()) return false;
    const isNew = text !== this.#drawn.text;
    this.#drawn = { address, text };
    return isNew;
  }
}

export const side = new Pane("side", () => ({ view: place.view }));
export const rows = new Pane("rows", () => ({ view: place.view, q: place.q }));
export const detail = new Pane("detail", () => ({
  view: place.view,
  pr: place.pr,
  tab: place.tab,
  typed_for: typedFor(place.pr),
}));

export const refreshAll = () => Promise.all([side.refresh(), rows.refresh(), detail.refresh()]);

on("htmx:before:swap", (event) => {
  const { ctx } = event.detail;
  if (ctx.pane && !ctx.pane.takes(ctx)) event.preventDefault();
});

htmx.registerExtension("stamps", {
  htmx_before_morph_node(_, { oldNode, newNode }) {
    // A fold stays as the person left it, unless its element is being used for another fold.
    if (oldNode instanceof HTMLDetailsElement && oldNode.id !== newNode.id) oldNode.open = newNode.open;
    return !oldNode.dataset?.stamp || oldNode.dataset.stamp !== newNode.dataset.stamp;
  },
});
