// A score as steps that add up: what is expected of any pair, then what speaks for, then what against.

import { button, empty, h, percent } from "./dom.js";

const MOST_STEPS = 8;
const signed = (value) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(2);
const sum = (reasons) => reasons.reduce((total, reason) => total + reason.weight, 0);

function stepsOf(evidence, most, showAll) {
  const strongest = evidence
    .filter((reason) => reason.name !== "prior")
    .sort((x, y) => Math.abs(y.weight) - Math.abs(x.weight));
  const rest = strongest.length > most ? strongest.splice(most - 1) : [];
  const summed = { meaning: button(`${rest.length} smaller pieces…`, showAll, "more"), weight: sum(rest) };
  return [
    ...evidence.filter((reason) => reason.name === "prior"),
    ...strongest.filter((reason) => reason.weight >= 0),
    ...strongest.filter((reason) => reason.weight < 0),
    ...(rest.length ? [summed] : []),
  ];
}

export function waterfall(evidence, confidence, most = MOST_STEPS) {
  if (!evidence.length) return empty("No evidence was recorded.");
  const steps = stepsOf(evidence, most, () => chart.replaceWith(waterfall(evidence, confidence, Infinity)));
  const levels = [0, ...steps.map((_, place) => sum(steps.slice(0, place + 1)))];
  const low = Math.min(...levels);
  const at = (level) => (100 * (level - low)) / (Math.max(...levels) - low || 1);
  const line = (kind, label, title, from, to) =>
    h(
      `div.step.${kind}`,
      { title },
      h("span.says", label),
      h(
        "span.track",
        h("span.zero", { style: { left: `${at(0)}%` } }),
        h("span.bar", {
          style: { left: `${at(Math.min(from, to))}%`, width: `${Math.abs(at(to) - at(from))}%` },
        }),
      ),
      h("span.weight", signed(to - from)),
    );
  const kindOf = (step) => (step.name === "prior" ? "prior" : step.weight < 0 ? "against" : "for");
  const chart = h(
    "div.waterfall",
    steps.map((step, place) => line(kindOf(step), step.meaning, step.name, levels[place], levels[place + 1])),
    line("total", `${percent(confidence)} likely the same`, null, 0, levels.at(-1)),
  );
  return chart;
}
