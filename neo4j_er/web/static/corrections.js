// Dialogs that explain a join or a merge, and that show a split before it is made.

import { get, post } from "./api.js";
import { complain, counted, dialog, entityLink, h, tell, text } from "./dom.js";
import { graph } from "./graph.js";
import { waterfall } from "./waterfall.js";

const SOURCES_SHOWN = 4;
const NEIGHBOURS_SHOWN = 100;

export function showWhy(id) {
  get("why", { id }).then(
    ({ evidence, confidence }) => dialog("The evidence at the time", waterfall(evidence, confidence)),
    complain,
  );
}

export function previewSplit(id, mentions, done) {
  const split = (dry_run) => post("split", { id, mentions, dry_run });
  const confirm = async () => {
    const made = await split(false);
    tell(["Split off ", entityLink(made.entity, counted(made.mentions.length, "mention"))]);
    done();
  };
  split(true).then(
    (plan) => document.querySelector("dialog") || dialog("After the split", preview(plan), "Split", confirm),
    complain,
  );
}

function preview({ preview: [stays, leaves], tied, revoked }) {
  return [
    h("div.halves", half(stays, "a", "Stays"), half(leaves, "b", "Leaves")),
    h("h2", "Where the edges go"),
    graph(stays.facts, leaves.facts, NEIGHBOURS_SHOWN),
    h(
      "p.note",
      "The two are kept apart from then on.",
      tied > 0 && ` ${counted(tied, "later mention")} could belong to either, and will stay.`,
      revoked.length > 0 && ` This overrules ${counted(revoked.length, "verdict")}.`,
    ),
  ];
}

function half(entity, side, fate) {
  const sources = [...new Set(entity.mentions.map((mention) => mention.source))];
  return h(
    `div.head.${side}`,
    h("h1", h("span.dot", side.toUpperCase()), text(entity.name)),
    h("p", `${fate} with ${counted(entity.mention_count, "mention")}`),
    h("p.meta", sources.slice(0, SOURCES_SHOWN).map(text), sources.length > SOURCES_SHOWN && "…"),
  );
}
