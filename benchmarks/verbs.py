"""Times the other verbs and the odd shapes, through Python and the command line, at two sizes.

The small size is a quarter of --size. A time that grew more than its job did is the thing to look for.
Each figure is one call, and a command's includes starting Python. The default size gives a graph, a hub
and one document of 5,000 mentions each, 50,000 pending pairs, 1,000 tenants and 20,000 namesakes.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import count, product
from math import isqrt
from statistics import median
from typing import Any

from benchmarks import extremes, harness
from benchmarks.generate import documents
from benchmarks.harness import duration, positive, say, seconds
from benchmarks.trial import Trial, run_command
from benchmarks.workers import workers
from neo4j_er import Resolver, deduplicate
from neo4j_er.documents import MAX_MENTIONS

_GROWTH = 4
_MOST_PAIRS = 50_000
_WARM_UP_SIZE = 200
_ENTITY_IDS = "MATCH (e:Entity {er_tenant: $tenant}) RETURN e.er_id AS id ORDER BY id"
_QUEUE = """
UNWIND $pairs AS pair
MATCH (a:Entity {er_id: pair[0]}) MATCH (b:Entity {er_id: pair[1]})
CREATE (a)-[s:SAME_AS]->(b) SET s = $properties, s.confidence = pair[2]
"""
_TAKE_PAIRS = """
MATCH (:Entity {er_tenant: $tenant})-[s:SAME_AS]->()
WITH s, properties(s) AS properties DELETE s RETURN properties
"""


def graph(trial: Trial) -> None:
    er, size = trial.er, trial.size
    kept, tenth = documents(size - size // 10, trial.seed), documents(size // 10, trial.seed, "old")
    trial.time_ingest("`ingest`", size, [*kept, *tenth])
    trial.time("`stats`", size, er.stats, "stats")
    trial.time("`export`", size, lambda: deque(er.export(), 0), "export")
    rows = partial(er.export, assignments=True)
    trial.time("`export` of assignments", size, lambda: deque(rows(), 0), "export", "--assignments")
    trial.time("`check`", size, partial(_check, er), "check")
    trial.time("First `dream`", size, er.dream, "dream")
    trial.time("`rebuild`", size, er.rebuild, "rebuild")
    forget = partial(_forget, trial)
    forget("a source", 1, "source", "doc/0")
    forget("a prefix", size // 10, "prefix", "old/")
    everything = partial(er.forget, everything=True)
    trial.time("`forget` everything", er.stats().mentions, everything, "forget", "--everything", "--yes")


def _check(er: Resolver) -> None:
    if not (report := er.check()):
        raise RuntimeError(f"the graph is broken: {report.violations[:3]}")


def _forget(trial: Trial, what: str, job: int, option: str, value: str) -> None:
    target: dict[str, Any] = {option: value}
    call = partial(trial.er.forget, **target)
    trial.time(f"`forget` {what}", job, call, "forget", f"--{option}", value, "--yes")


def hub(trial: Trial) -> None:
    er, half = trial.er, trial.size // 2
    placed = er.ingest([*extremes.about_firm(0, half, "hub"), *extremes.about_firm(1, half, "hub")]).entities
    a, b = (str(placed[f"hub/{firm}/0", "firm"]) for firm in (0, 1))
    trial.time("`merge` of two hubs", 2 * half, lambda: er.merge(a, b), "merge", a, b)
    (merge,) = (event.id for event in er.history(a) if event.kind == "merge")
    trial.time("`split` of that merge", 2 * half, lambda: er.split(merge), "split", merge)
    one = "hub/0/1", "firm"
    trial.time(
        "`split` of a mention from a hub", 1, lambda: er.split(a, [one]), "split", a, "--mention", *one
    )
    _forget(trial, "a hub's source", 1, "source", "hub/0/2")
    _forget(trial, "a hub", half, "entity", b)


def pending(trial: Trial) -> None:
    """Cypher fills the queue with copies of a real pair's evidence, since no small corpus queues so many."""
    er, wanted = trial.er, min(10 * trial.size, _MOST_PAIRS)
    er.ingest(documents(max(trial.size // 2, 10 * isqrt(wanted), 1_500), trial.seed), assignments=False)
    ids = [found["id"] for found in er.cypher(_ENTITY_IDS)]
    real = er.cypher(_TAKE_PAIRS)[0]["properties"]
    pairs = [
        (ids[n], ids[n - gap]) for gap in range(1, 2 * wanted // len(ids) + 2) for n in range(gap, len(ids))
    ]
    scored = [(*pair, 0.3 + n * 37 % 400 / 1000) for n, pair in enumerate(pairs[:wanted])]
    er.cypher(_QUEUE, pairs=scored, properties=real)
    queued = er.stats().pending
    trial.time("`pending`, the first 50", 50, partial(er.pending, limit=50), "pending", "--limit", "50")
    trial.time("`pending` about an entity", 1, partial(er.pending, ids[0], 10), "pending", "--about", ids[0])
    trial.time("`pending`, all", queued, partial(er.pending, limit=queued), "pending", "--csv")


def in_memory(trial: Trial) -> None:
    given = list(documents(trial.size, trial.seed))
    trial.time("`deduplicate`", trial.size, lambda: deduplicate(given), "deduplicate", trial.file(given))


def long_document(trial: Trial) -> None:
    size = min(trial.size, MAX_MENTIONS)
    trial.time_ingest("`ingest` of one long document", size, [extremes.one_long_document(size, trial.seed)])


def tenants(trial: Trial) -> None:
    many = [trial.er.for_tenant(f"{trial.er.tenant}/{number}") for number in range(trial.size // 5)]
    taken = sum(seconds(er.ingest, documents(5, trial.seed, er.tenant)) for er in many)
    trial.record("Tenants of five mentions", len(many), taken)
    trial.record("`stats` of one of them", 1, median(seconds(er.stats) for er in many[:20]))


def namesakes(trial: Trial) -> None:
    er, size = trial.er, 4 * trial.size
    *crowd, last = extremes.namesakes(size + 1, trial.seed)
    trial.time_ingest("`ingest` of namesakes", size, crowd)
    trial.time_ingest("`ingest` of one more namesake", 1, [last])
    name = last["mentions"][0]["name"]
    trial.time("`find` among namesakes", 1, lambda: er.find(name, "Person"), "find", name, "--type", "Person")


def start_up(trial: Trial) -> None:
    trial.er.ingest(documents(10, trial.seed))
    commands = {"`--help`": ["--help"], "`stats` of a tiny tenant": ["stats", "--tenant", trial.er.tenant]}
    for title, command in commands.items():
        trial.record(f"{title}, median of 3", 1, median(seconds(run_command, *command) for _ in range(3)))


# Each part, and the interfaces that it is timed through.
PARTS: dict[str, tuple[Callable[[Trial], None], tuple[str, ...]]] = {
    "start": (start_up, ("CLI",)),
    "graph": (graph, ("Python", "CLI")),
    "hub": (hub, ("Python", "CLI")),
    "pending": (pending, ("Python", "CLI")),
    "deduplicate": (in_memory, ("Python", "CLI")),
    "document": (long_document, ("Python", "CLI")),
    "tenants": (tenants, ("Python",)),
    "namesakes": (namesakes, ("Python",)),
    "workers": (workers, ("Python",)),
}


def _report(trials: dict[tuple[str, int], Trial], sizes: tuple[int, int]) -> list[list[str]]:
    rows = []
    for title in next(iter(trials.values())).results:
        cells = []
        for interface in "Python", "CLI":
            if (interface, sizes[0]) in trials:
                (small, less), (large, more) = (trials[interface, size].results[title] for size in sizes)
                cells += [duration(small), duration(large), f"{large / small:.1f}"]
            else:
                cells += ["", "", ""]
        rows.append([title, f"{less:,} to {more:,}", f"{more / less:.1f}", *cells])
    return rows


def main() -> None:
    parser = harness.parser_of(__doc__, PARTS)
    harness.add_server_option(parser)
    parser.add_argument("--size", type=positive, default=5_000, help="mentions of the large graph")
    options = parser.parse_args()
    if options.size < 100:
        parser.error("--size must be 100 or more")
    version, sizes = harness.VERSIONS[options.server], (options.size // _GROWTH, options.size)
    seeds, rows = count(1), []
    with harness.server(version) as home, Resolver.connect() as er:

        def run(name: str, interface: str, size: int) -> Trial:
            say(f"{name} through {interface} at size {size:,}")
            seed = next(seeds)
            trial = Trial(er.for_tenant(f"{name}-{seed}"), size, seed, interface == "CLI", home)
            PARTS[name][0](trial)
            return trial

        try:
            for name in options.only:
                interfaces = PARTS[name][1]
                # An unreported trial pays for loading the model and planning the queries.
                if name not in ("start", "workers"):
                    run(name, "Python", min(sizes[0], _WARM_UP_SIZE))
                rows += _report({key: run(name, *key) for key in product(interfaces, sizes)}, sizes)
        finally:
            print(f"Neo4j {version}; sizes {sizes[0]:,} and {sizes[1]:,}")
            times = ["Python: small", "large", "grew", "CLI: small", "large", "grew"]
            harness.table(["Job", "Its size", "grew", *times], rows)


if __name__ == "__main__":
    main()
