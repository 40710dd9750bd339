// Finds entities by any part of a name or alias.

import { get } from "./api.js";
import { address, counted, empty, entityLink, h, put, text, typeTag } from "./dom.js";

const PAUSE = 150;

export function searchView(root, parameters) {
  const results = h("div");
  const input = h("input", {
    type: "search",
    placeholder: "Any part of a name or alias",
    "aria-label": "Search",
    value: parameters.text,
    maxlength: 1000,
  });
  let timer;

  async function search() {
    if (!root.isConnected) return;
    const given = input.value;
    history.replaceState(null, "", address("entities", { text: given }));
    if (!given.trim()) return put(results, empty("Type to search this tenant's entities."));
    const shown = await get("search", { text: given }).then(list, (error) => empty(error.message));
    if (input.value === given) put(results, shown);
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE);
  });
  input.addEventListener("keydown", async ({ key, isComposing }) => {
    if (key !== "Enter" || isComposing) return;
    await search();
    results.querySelector("a")?.click();
  });
  put(root, input, results);
  input.focus();
  search();
}

function list(entities) {
  if (!entities.length) return empty("No entity has such a name.");
  const item = (entity) =>
    h(
      "li",
      h(
        "div.grow",
        h("p.title", entityLink(entity.id, entity.name), typeTag(entity.type)),
        entity.description && h("p.description", text(entity.description)),
        entity.aliases.length > 0 &&
          h(
            "p.meta",
            h(
              "span",
              "also ",
              entity.aliases.slice(0, 6).map((alias, place) => [place > 0 && " · ", text(alias)]),
            ),
          ),
      ),
      h("span.figure", counted(entity.mention_count, "mention")),
    );
  return h("section.card", h("ul.list", entities.map(item)));
}
