// Shows the view that the address names. A view fills the element that it is given, and may return its keys.

import { stats } from "./api.js";
import { complain, h, put } from "./dom.js";
import { entityView } from "./entity.js";
import { overviewView } from "./overview.js";
import { queueView } from "./queue.js";
import { searchView } from "./search.js";

const VIEWS = new Map([
  ["queue", queueView],
  ["entities", searchView],
  ["entity", entityView],
  ["overview", overviewView],
]);
let keys = {};

async function route() {
  const [given, query] = location.hash.slice(1).split("?");
  const name = VIEWS.has(given) ? given : "queue";
  const tab = name === "entity" ? "#entities" : `#${name}`;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === tab ? "page" : null;
  document.querySelector("dialog")?.close();
  // Each visit has its own element, so a late reply cannot draw over the next view.
  const root = h(`div.${name}-view`, h("p.empty", "Loading…"));
  put(document.querySelector("main"), root);
  scrollTo(0, 0);
  keys = {};
  if (name !== "overview") stats().catch(complain);
  try {
    const own = await VIEWS.get(name)(root, Object.fromEntries(new URLSearchParams(query)), route);
    if (root.isConnected) keys = own ?? {};
  } catch (error) {
    put(root, h("section.card.blank", h("h1", "That did not load"), h("p", error.message)));
  }
}

addEventListener("hashchange", route);
addEventListener("keydown", (event) => {
  // A held key must not answer pairs that nobody has seen.
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input[type=search], select") || document.querySelector("dialog")) return;
  const action = event.key === "/" ? () => (location.hash = "entities") : keys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});
route();
