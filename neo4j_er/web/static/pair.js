// Two entities side by side, with their neighbours and the evidence.

import { get } from "./api.js";
import { attributes, card, counted, day, empty, entityLink, h, percent, put, quote, sourceLink, text, typeTag } from "./dom.js";
import { graph } from "./graph.js";
import { waterfall } from "./waterfall.js";

const facts = new WeakMap();
const folded = (value) => JSON.stringify(value).toLowerCase();

/** Fetches once. Resolves to both entities' facts, or to an Error. */
export function factsOf(pair) {
  if (!facts.has(pair)) facts.set(pair, get("facts", { a: pair.left.id, b: pair.right.id }).catch((error) => error));
  return facts.get(pair);
}

export function pairView(pair, bands) {
  const { left, right } = pair;
  const neighbours = h("div", empty("Loading…"));
  factsOf(pair).then((found) => put(neighbours, found instanceof Error ? empty(found.message) : graph(...found)));
  return [
    h(
      "section.card.comparison",
      h("div.row.heads", score(pair.confidence, bands), head(left, "a"), head(right, "b")),
      left.type !== right.type && row("type", left.type ? [left.type] : [], right.type ? [right.type] : []),
      differences(left, right),
      h("div.row", h("div.label", "sources"), [[pair.left_mentions, "a"], [pair.right_mentions, "b"]].map(snippets)),
    ),
    h(
      "div.columns",
      card(["Neighbours", h("small", `${counted(pair.edges, "edge")} affected`)], neighbours),
      card(["Evidence", h("small", "in log-odds")], waterfall(pair.evidence, pair.confidence)),
    ),
  ];
}

function score(confidence, bands) {
  const title = bands && `Pairs are queued from ${percent(bands.review)}, and joined from ${percent(bands.join)}`;
  return h("div.score", { title }, h("strong", percent(confidence)), h("span", "likely the same"));
}

function head(entity, side) {
  return h(
    `div.head.${side}`,
    h("h1", h("span.dot", side.toUpperCase()), entityLink(entity.id, entity.name)),
    h("p.meta", typeTag(entity.type), counted(entity.mention_count, "mention")),
    entity.description && h("p.description", { dir: "auto" }, entity.description),
  );
}

function differences(left, right) {
  const [ours, theirs] = [new Map(attributes(left)), new Map(attributes(right))];
  const labels = [...new Set([...ours.keys(), ...theirs.keys()])];
  return labels.map((label) => row(label, ours.get(label) ?? [], theirs.get(label) ?? []));
}

function row(label, ours, theirs) {
  const shared = new Set(ours.map(folded).filter((value) => theirs.map(folded).includes(value)));
  // Having other aliases is no disagreement.
  const differs = !shared.size && ours.length && theirs.length && label !== "also called";
  const [kind, sign] = shared.size ? ["agrees", "="] : differs ? ["differs", "≠"] : ["open", null];
  const cell = (values) =>
    h("div.values", values.length ? values.map((v) => h(shared.has(folded(v)) ? "span.shared" : "span", text(v))) : h("i", "—"));
  return h(`div.row.${kind}`, h("div.label", text(label), sign && h("b", { title: kind }, sign)), cell(ours), cell(theirs));
}

function snippets([mentions, side]) {
  const snippet = (mention) => h("div.snippet", quote(mention), h("p.meta", sourceLink(mention), h("time", day(mention.observed_at))));
  return h(`div.snippets.${side}`, mentions.map(snippet));
}
