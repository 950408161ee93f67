// Where the person is. The address holds all of it, so that a reload, a bookmark and Back lead to the same place.

const drawnView = document.body.dataset.view;

export const place = {};

export function readAddress() {
  const query = new URLSearchParams(location.search);
  for (const name of ["view", "q", "pr", "tab"]) place[name] = query.get(name) ?? "";
  if (!document.getElementById(`view-${place.view}`)) place.view = drawnView;
}

export function queryOf(values) {
  return `?${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`;
}

export function writeAddress({ remember = false } = {}) {
  if (place.tab === "overview") place.tab = "";
  const query = queryOf(place);
  if (query !== location.search) history[remember ? "pushState" : "replaceState"](null, "", query);
}

readAddress();
