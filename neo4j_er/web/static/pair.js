// Two entities side by side, with their neighbours and the evidence.

import { get } from "./api.js";
import {
  address,
  attributes,
  card,
  counted,
  day,
  empty,
  entityLink,
  h,
  percent,
  put,
  quote,
  sourceLink,
  text,
  typeTag,
} from "./dom.js";
import { graph } from "./graph.js";
import { waterfall } from "./waterfall.js";

const RIVALS_SHOWN = 4;
const WORDS = /([\p{L}\p{M}\p{N}]+)/u;
const facts = new WeakMap();
const folded = (value) => JSON.stringify(value).toLowerCase();

/** Fetches once. Resolves to both entities' facts, or to an Error. */
export function factsOf(pair) {
  if (!facts.has(pair))
    facts.set(
      pair,
      get("facts", { a: pair.left.id, b: pair.right.id }).catch((error) => error),
    );
  return facts.get(pair);
}

/** `following` are the pairs after it in the queue, among which are its rivals. */
export function pairView(pair, following) {
  const { left, right } = pair;
  const score = h("div.score", h("strong", percent(pair.confidence)), "likely the same");
  const neighbours = h("div.neighbours", empty("Loading…"));
  factsOf(pair).then((found) =>
    put(neighbours, found instanceof Error ? empty(found.message) : graph(...found)),
  );
  return [
    h(
      "section.card.comparison",
      h("div.row.heads", score, head(left, right, "a"), head(right, left, "b")),
      rivals(pair, following),
      left.type !== right.type && row("type", left.type ? [left.type] : [], right.type ? [right.type] : []),
      differences(left, right),
      h(
        "div.row",
        h("div.label", "sources"),
        [
          [pair.left_mentions, "a"],
          [pair.right_mentions, "b"],
        ].map(snippets),
      ),
    ),
    h(
      "div.columns",
      card(["Neighbours", h("small", `${counted(pair.edges, "edge")} affected`)], neighbours),
      card(["Evidence", h("small", "in log-odds")], waterfall(pair.evidence, pair.confidence)),
    ),
  ];
}

function rivals({ left, right }, following) {
  const of = ({ id }) =>
    following
      .filter((pair) => id === pair.left.id || id === pair.right.id)
      .slice(0, RIVALS_SHOWN)
      .map((pair) => {
        const rival = id === pair.left.id ? pair.right : pair.left;
        return h("span", entityLink(rival.id, rival.name), ` ${percent(pair.confidence)}`);
      });
  const cells = [of(left), of(right)];
  if (!cells.flat().length) return null;
  return h(
    "div.row.rivals",
    h("div.label", "could also be"),
    cells.map((cell) => h("div.values", cell)),
  );
}

/** The words of its name that the other's lacks are underlined. */
function head(entity, other, side) {
  const theirs = new Set(other.name.toLowerCase().split(WORDS));
  const parts = entity.name.split(WORDS);
  const name = parts.map((part, place) =>
    place % 2 && !theirs.has(part.toLowerCase()) ? h("u", part) : part,
  );
  return h(
    `div.head.${side}`,
    h(
      "h1",
      h("span.dot", side.toUpperCase()),
      h("a", { href: address("entity", { id: entity.id }) }, h("bdi", name)),
    ),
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
    h(
      "div.values",
      values.length
        ? values.map((v) => h(shared.has(folded(v)) ? "span.shared" : "span", text(v)))
        : h("i", "—"),
    );
  return h(
    `div.row.${kind}`,
    h("div.label", text(label), sign && h("b", { title: kind }, sign)),
    cell(ours),
    cell(theirs),
  );
}

function snippets([mentions, side]) {
  const snippet = (mention) =>
    h("div.snippet", quote(mention), h("p.meta", sourceLink(mention), h("time", day(mention.observed_at))));
  return h(`div.snippets.${side}`, mentions.map(snippet));
}
