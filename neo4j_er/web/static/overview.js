// The tenant's counts, and the places where a wrong merge is likeliest.

import { get, post, stats } from "./api.js";
import { previewSplit, showWhy } from "./corrections.js";
import {
  button,
  card,
  counted,
  dialog,
  empty,
  entityLink,
  h,
  meter,
  moment,
  number,
  percent,
  put,
  tell,
  text,
  typeTag,
} from "./dom.js";

const COUNTS = {
  sources: "sources",
  mentions: "mentions",
  entities: "entities",
  pending: "pairs to review",
  verdicts: "verdicts",
  set_aside: "set aside",
};
const listed = (items, item, otherwise) => (items.length ? h("ul.list", items.map(item)) : empty(otherwise));

export async function overviewView(root, _, reload) {
  const [counts, { largest, weakest_joins, runs }] = await Promise.all([stats(), get("overview")]);
  const entity = (e) =>
    h(
      "li",
      h("p.grow.title", entityLink(e.id, e.name), typeTag(e.type)),
      meter(e.mention_count / largest[0].mention_count),
      h("span.figure.fixed", number(e.mention_count)),
    );
  put(
    root,
    h(
      "div.tiles",
      Object.entries(COUNTS).map(([name, label]) =>
        h("div.card.tile", h("strong", number(counts[name])), label),
      ),
    ),
    h(
      "div.columns",
      h(
        "div.stack",
        card(
          ["Largest entities", h("small", "by mentions")],
          listed(largest, entity, "Nothing has been ingested."),
        ),
        card(
          "Recent runs",
          listed(runs, (run) => runItem(run, reload), "No dream has merged or detached anything."),
        ),
      ),
      card(
        "Least certain joins",
        listed(weakest_joins, (join) => joinItem(join, reload), "No mention has joined an entity."),
      ),
    ),
  );
}

function joinItem(join, reload) {
  return h(
    "li",
    h(
      "div.grow",
      h("p", text(join.name), " → ", entityLink(join.entity, join.entity_name)),
      h("p.meta", text(join.source)),
    ),
    button(`${percent(join.confidence)} · why`, () => showWhy(join.id)),
    button("Undo…", () => previewSplit(join.id, [], reload)),
  );
}

function runItem(run, reload) {
  const did = [
    [run.merged, "merge"],
    [run.detached, "detachment"],
  ]
    .filter(([count]) => count)
    .map((part) => counted(...part))
    .join(" and ");
  const isUndone = run.undone === run.merged + run.detached;
  const undo = async () => {
    const { merged, detached, refused } = await post("undo", { id: run.id });
    tell(
      [`Took back ${counted(merged.length + detached.length, "change")}. `, refused.slice(0, 3).join(" ")],
      refused.length > 0,
    );
    reload();
  };
  const ask = () =>
    dialog(
      "Undo this run?",
      h("p", `It made ${did}. The pairs that it merged go to the queue.`),
      "Undo the run",
      undo,
    );
  return h(
    isUndone ? "li.undone" : "li",
    h(
      "div.grow",
      h("p", did),
      h(
        "p.meta",
        h("time", moment(run.at)),
        run.undone > 0 && (isUndone ? "undone" : `${number(run.undone)} undone`),
      ),
    ),
    !isUndone && button("Undo…", ask),
  );
}
