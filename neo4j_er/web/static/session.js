// The queue as one reviewer works through it. Pairs are fetched ahead and answers sent behind, so that no key
// waits for the server. Requests go one at a time, so the server sees answers and undos in the order given.

import { get, post, stats } from "./api.js";
import { complain, tell, text } from "./dom.js";

const LOW_WATER = 12;
const keyOf = (pair) => `${pair.left.id} ${pair.right.id}`;
const idsOf = (pair) => [pair.left.id, pair.right.id];
const named = (pair) => [text(pair.left.name), " and ", text(pair.right.name)];

/** Whether a step makes what was fetched about a pair out of date. A merge changes both of its entities. */
function outdates(step, pair) {
  if (step.same) return idsOf(pair).some((id) => idsOf(step.pair).includes(id));
  return keyOf(step.pair) === keyOf(pair);
}

// These outlive a visit to another view, or a change of filter.
const steps = [];
const unsent = new Set();
let requests = Promise.resolve();
const inTurn = (request) => (requests = requests.then(request).catch(complain));

addEventListener("beforeunload", (event) => unsent.size && event.preventDefault());

export class Session {
  pairs = [];
  skipped = new Set();
  failure = null;
  #fetches = 0;

  constructor(filter, changed) {
    this.filter = filter;
    this.changed = changed;
  }

  get isFetching() {
    return this.#fetches > 0;
  }

  get canUndo() {
    return steps.length > 0;
  }

  get answered() {
    return steps.filter((step) => "same" in step).length;
  }

  restart() {
    this.skipped.clear();
    this.#refill();
    this.changed();
  }

  skip() {
    const pair = this.pairs.shift();
    if (!pair) return;
    this.skipped.add(keyOf(pair));
    steps.push({ pair });
    this.#advance();
  }

  answer(same) {
    if (!this.pairs.length) return;
    const step = { pair: this.pairs[0], same };
    this.pairs = this.pairs.filter((pair) => !outdates(step, pair));
    steps.push(step);
    unsent.add(step);
    inTurn(() => this.#send(step));
    this.#advance();
  }

  undo() {
    const step = steps.pop();
    if (!step) return;
    this.skipped.delete(keyOf(step.pair));
    this.pairs = [step.pair, ...this.pairs.filter((pair) => keyOf(pair) !== keyOf(step.pair))];
    if ("same" in step) {
      const undoing = { pair: step.pair, isUndo: true };
      unsent.add(undoing);
      inTurn(() => this.#retract(step).finally(() => this.#settle(undoing)));
      this.#refill();
    }
    this.changed();
  }

  async #send(step) {
    const [a, b] = idsOf(step.pair);
    try {
      step.verdict = (await post("answer", { a, b, same: step.same })).id;
      tell([step.same ? "Merged " : "Kept apart: ", named(step.pair)]);
    } catch (error) {
      if (steps.includes(step)) steps.splice(steps.indexOf(step), 1);
      tell(["Your answer on ", named(step.pair), " was not saved. ", error.message], true);
    }
    this.#settle(step);
  }

  async #retract({ pair, verdict }) {
    try {
      if (verdict) await post("retract", { id: verdict });
      tell(["Took back your answer on ", named(pair)]);
    } catch (error) {
      this.pairs = this.pairs.filter((other) => other !== pair);
      tell(["Your answer on ", named(pair), " was not taken back. ", error.message], true);
      this.#advance();
    }
  }

  #settle(step) {
    unsent.delete(step);
    if (!unsent.size) stats().catch(complain);
    this.changed();
  }

  #advance() {
    // The fetch that finds the queue empty must come after the last answer, which may have raised new pairs.
    if (this.pairs.length < LOW_WATER && !(this.isFetching && this.pairs.length)) this.#refill();
    this.changed();
  }

  #refill() {
    this.#fetches++;
    inTurn(async () => {
      try {
        this.#take(await get("queue", { ...this.filter, offset: this.skipped.size }));
        this.failure = null;
      } catch (error) {
        this.failure = error.message;
      }
      this.#fetches--;
      this.changed();
    });
  }

  /** The pair on screen stays there, and so do any that an undo is bringing back. */
  #take(pairs) {
    const waiting = [...unsent];
    const isReturning = (pair) => waiting.some((step) => step.isUndo && step.pair === pair);
    const kept = this.pairs.filter((pair, place) => place === 0 || isReturning(pair));
    const known = new Set([...this.skipped, ...kept.map(keyOf)]);
    const fresh = pairs.filter(
      (pair) => !known.has(keyOf(pair)) && !waiting.some((step) => outdates(step, pair)),
    );
    this.pairs = [...kept, ...fresh];
  }
}
