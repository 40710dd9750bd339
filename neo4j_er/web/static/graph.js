// Two entities, A and B, with their neighbours between them: A's own, then the shared, then B's own.

import { counted, empty, entityLink, h, predicate, svg } from "./dom.js";

const ROW = 34;
const WIDTH = innerWidth < 600 ? 36 : 56;
const RADIUS = 13;

/** Each group of neighbours is cut to `most`. */
export function graph(factsA, factsB, most = 4) {
  const neighbours = new Map();
  for (const [side, facts] of [
    ["a", factsA],
    ["b", factsB],
  ]) {
    for (const fact of facts) {
      if (!neighbours.has(fact.entity))
        neighbours.set(fact.entity, { id: fact.entity, name: fact.name, a: [], b: [] });
      neighbours.get(fact.entity)[side].push(fact);
    }
  }
  if (!neighbours.size) return empty("Neither has a neighbour.");
  const kindOf = ({ a, b }) => (!b.length ? "a" : !a.length ? "b" : "both");
  const groups = ["a", "both", "b"].map((kind) => [
    kind,
    [...neighbours.values()].filter((n) => kindOf(n) === kind),
  ]);
  const rows = groups.flatMap(([kind, all]) => {
    const shown = all.length > most ? all.slice(0, most - 1) : all;
    const rest = all.length - shown.length;
    return [...shown.map((n) => ({ ...n, kind })), ...(rest ? [{ kind, rest, a: [], b: [] }] : [])];
  });
  const [onlyA, shared, onlyB] = groups.map(([, all]) => all.length);
  return [
    h("div.graph", hub(rows, "a"), h("div.nodes", rows.map(node)), hub(rows, "b")),
    h(
      "p.legend",
      h("span.a", `${onlyA} only A`),
      h("span.both", `${shared} shared`),
      h("span.b", `${onlyB} only B`),
    ),
  ];
}

const reaches = (row, side) => row.kind === side || row.kind === "both";

function hub(rows, side) {
  const height = rows.length * ROW;
  const [x, y, edge] = side === "a" ? [RADIUS, height / 2, WIDTH] : [WIDTH - RADIUS, height / 2, 0];
  const bend = (x + edge) / 2;
  const curve = (to) => svg("path", { d: `M${x} ${y}C${bend} ${y} ${bend} ${to} ${edge} ${to}` });
  return svg(
    "svg",
    { class: side, width: WIDTH, height, "aria-hidden": "true" },
    rows.map((row, place) => reaches(row, side) && curve((place + 0.5) * ROW)),
    svg("circle", { cx: x, cy: y, r: RADIUS }),
    svg("text", { x, y }, side.toUpperCase()),
  );
}

function node(row) {
  const label = row.rest ? counted(row.rest, "more", "more") : entityLink(row.id, row.name);
  return h(
    "div.spoke",
    { style: { height: `${ROW}px` } },
    edge(row, "a"),
    h(`span.node.${row.kind}`, label),
    edge(row, "b"),
  );
}

function edge(row, side) {
  if (!reaches(row, side)) return h("span");
  const pointsRight = (fact) => (fact.direction === "out") === (side === "a");
  const words = row[side]
    .map((f) => (pointsRight(f) ? `${predicate(f.predicate)} ›` : `‹ ${predicate(f.predicate)}`))
    .join(", ");
  return h(`span.edge.${side}`, { title: words }, words && h("span", words));
}
