// The queue: one pair at a time, its filters and its keys.

import { get } from "./api.js";
import { address, button, complain, counted, empty, h, number, put } from "./dom.js";
import { factsOf, pairView } from "./pair.js";
import { Session } from "./session.js";

const FETCHED_AHEAD = 3;

export function queueView(root, { about, type, order }) {
  const filter = { about, type, order };
  const session = new Session(filter, draw);
  const actions = [
    ["s", "Same", "same", () => session.answer(true)],
    ["d", "Different", "different", () => session.answer(false)],
    ["k", "Skip", "plain", () => session.skip()],
    ["u", "Undo", "plain", () => session.undo()],
  ];
  const buttons = actions.map(([key, label, kind, act]) =>
    h(
      `button.${kind}`,
      // The second click of a double click would answer the next pair.
      { onclick: (event) => (event.detail < 2 || kind === "plain") && act(), "aria-keyshortcuts": key },
      label,
      h("kbd", { "aria-hidden": "true" }, key.toUpperCase()),
    ),
  );
  const [stage, progress] = [h("div.stage"), h("span.progress")];
  let shown;

  function draw() {
    const [pair] = session.pairs;
    buttons.forEach((element, place) => (element.disabled = place < 3 ? !pair : !session.canUndo));
    put(
      progress,
      `${number(session.answered)} answered`,
      session.skipped.size > 0 && ` · ${number(session.skipped.size)} skipped`,
    );
    if (!pair) put(stage, session.isFetching ? empty("Loading…") : ending(session));
    else if (pair !== shown) put(stage, pairView(pair, session.pairs.slice(1)));
    if (pair !== shown && root.isConnected) scrollTo(0, 0);
    shown = pair;
    session.pairs.slice(0, FETCHED_AHEAD).forEach(factsOf);
  }

  put(root, h("div.toolbar", filters(filter), progress, h("div.actions", buttons)), stage);
  session.restart();
  return Object.fromEntries(actions.map(([key, , , act]) => [key, act]));
}

function filters(filter) {
  const option = (name, value, label) =>
    h("option", { value, selected: value === filter[name] && "" }, label);
  const select = (name, label, options) =>
    h(
      "select",
      {
        "aria-label": label,
        onchange: ({ target }) => (location.hash = address("queue", { ...filter, [name]: target.value })),
      },
      options,
    );
  const types = select("type", "Type", [
    option("type", "", "All types"),
    filter.type ? option("type", filter.type, filter.type) : null,
  ]);
  get("types").then(
    (names) =>
      types.append(...names.filter((name) => name !== filter.type).map((name) => option("type", name, name))),
    complain,
  );
  return [
    types,
    select("order", "Order", [
      option("order", "", "Most confident first"),
      option("order", "edges", "Most edges first"),
    ]),
    filter.about &&
      h("a.tag", { href: address("queue", { ...filter, about: null }) }, "One entity's pairs ×"),
  ];
}

function ending(session) {
  const { failure, skipped, filter } = session;
  const again = (label) => button(label, () => session.restart(), "plain");
  if (failure)
    return h("section.card.blank", h("h1", "The queue did not load"), h("p", failure), again("Try again"));
  if (skipped.size) {
    return h(
      "section.card.blank",
      h("h1", "That was the last pair"),
      h("p", `You skipped ${counted(skipped.size, "pair")}.`),
      again("Start again"),
    );
  }
  return h(
    "section.card.blank",
    h("img", { src: "icon.svg", alt: "", width: 64, height: 64 }),
    h("h1", filter.type || filter.about ? "No such pair waits for review" : "Nothing waits for review"),
    h(
      "p",
      "The ",
      h("a", { href: "#overview" }, "overview"),
      " lists the least certain joins, which are the next place to look.",
    ),
  );
}
