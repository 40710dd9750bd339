// One entity: what is known, who said it, and how it came together.

import { get } from "./api.js";
import { previewSplit, showWhy } from "./corrections.js";
import {
  address,
  attributes,
  button,
  card,
  counted,
  day,
  empty,
  entityLink,
  h,
  moment,
  percent,
  predicate,
  put,
  quote,
  sourceLink,
  text,
  typeTag,
} from "./dom.js";

const AT_FIRST = 50;
const EVENTS = {
  merge: "Merged with another entity",
  split: "Split from ",
  same: "Verdict: the same",
  different: "Verdict: different from ",
  revoke: "A verdict was taken back",
  withdraw: "Withdrawn",
  forget: "Something was forgotten",
};

export async function entityView(root, { id, limit = AT_FIRST }, reload) {
  const { entity, history, pending } = await get("entity", { id, limit });
  const isCut = entity.mention_count > limit || entity.facts.length >= limit;
  put(
    root,
    h(
      "section.card.summary",
      h("h1", text(entity.name)),
      h(
        "p.meta",
        typeTag(entity.type),
        counted(entity.mention_count, "mention"),
        h("code", entity.id),
        pending && h("a", { href: address("queue", { about: entity.id }) }, "Review its pairs →"),
      ),
      entity.description && h("p.description", text(entity.description)),
      h(
        "dl",
        attributes(entity).map(([label, values]) => [
          h("dt", text(label)),
          h(
            "dd.values",
            values.map((value) => h("span", text(value))),
            others(entity, label),
          ),
        ]),
      ),
    ),
    h(
      "div.columns",
      mentions(entity, reload),
      h("div.stack", facts(entity), card("History", events(entity, history, reload))),
    ),
    isCut &&
      h(
        "p.empty",
        h("a", { href: address("entity", { id, limit: limit * 4 }) }, "Show more mentions, facts and joins"),
      ),
  );
}

function others({ other_values }, label) {
  const found = Object.hasOwn(other_values, label) ? other_values[label] : [];
  return found.map(({ value, source }) => h("i", "but ", text(value), " in ", text(source)));
}

function mentions(entity, reload) {
  const boxes = new Map(
    entity.mentions.map((mention) => [mention, h("input", { type: "checkbox", onchange: update })]),
  );
  const ticked = () => entity.mentions.filter((mention) => boxes.get(mention).checked);
  const split = button(
    "Split off…",
    () =>
      previewSplit(
        entity.id,
        ticked().map((m) => [m.source, m.mention]),
        reload,
      ),
    "primary",
  );
  const hint = h("span.meta");

  function update() {
    const count = ticked().length;
    split.disabled = !count || count === entity.mention_count;
    put(
      hint,
      !count
        ? "Tick those that are about something else."
        : split.disabled
          ? "At least one must stay."
          : `${counted(count, "mention")} ticked`,
    );
  }

  const group = (said) =>
    h(
      "li.source",
      h("p.meta", sourceLink(said[0]), h("time", day(said[0].observed_at))),
      said.map((mention) => h("label", boxes.get(mention), quote(mention))),
    );
  update();
  return card(
    "Mentions",
    h("ul.list", [...Map.groupBy(entity.mentions, (m) => m.source).values()].map(group)),
    h("footer.sticky", hint, split),
  );
}

function facts(entity) {
  const item = (fact) => {
    const [verb, other] = [
      h("span.verb", text(predicate(fact.predicate))),
      entityLink(fact.entity, fact.name),
    ];
    const details = Object.entries(fact.properties).map(([name, value]) =>
      h("span", text(name), ": ", text(value)),
    );
    return h(
      "li",
      h(
        "div.grow",
        h("p", fact.direction === "out" ? [verb, " → ", other] : [other, " ", verb, " → this"]),
        h(
          "p.meta",
          details,
          fact.sources.map((source) => sourceLink({ source })),
        ),
      ),
      h("span.figure", { title: `Last seen ${day(fact.last_seen)}` }, `said ${fact.support}×`),
    );
  };
  return card(
    "Facts",
    entity.facts.length ? h("ul.list", entity.facts.map(item)) : empty("No source relates it to anything."),
  );
}

function events(entity, history, reload) {
  const what = (event) => {
    if (event.kind === "join") return [text(event.name), " joined"];
    const other = event.other === entity.id ? event.entity : event.other;
    return [
      EVENTS[event.kind] ?? event.kind,
      ["split", "different"].includes(event.kind) && entityLink(other, "another entity"),
    ];
  };
  const item = (event) => {
    const isScored = ["join", "merge"].includes(event.kind);
    return h(
      event.undone ? "li.undone" : "li",
      h(
        "div.grow",
        h("p", what(event)),
        h(
          "p.meta",
          h("time", moment(event.at)),
          event.source && sourceLink(event),
          event.actor && h("span", "by ", text(event.actor)),
          event.note && h("q", text(event.note)),
          event.undone && "undone",
        ),
      ),
      isScored && event.score !== null && button(`${percent(event.score)} · why`, () => showWhy(event.id)),
      isScored && !event.undone && button("Undo…", () => previewSplit(event.id, [], reload)),
    );
  };
  return history.length ? h("ul.list", history.map(item)) : empty("Nothing has joined it or left it.");
}
