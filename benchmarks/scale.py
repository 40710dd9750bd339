"""Loads one tenant to a million mentions, and compares its everyday calls with a small tenant's.

The small tenant is new in every run, and filling it warms the server. The load's rates include making
the documents. Calls to the two sides take turns, and each figure is a median. A round trip is
`execute_query("RETURN 1")`, which takes its turn with them.
"""

import argparse
import resource
import sys
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice, repeat
from pathlib import Path
from statistics import median

from benchmarks import harness
from benchmarks.extremes import about_firm
from benchmarks.generate import Document, documents
from benchmarks.harness import duration, heading, positive, row, say, seconds
from neo4j_er import Resolver

_WARM_CALLS = 100
_DREAMS = 5

Call = Callable[[], object]


@dataclass
class Bench:
    er: Resolver
    home: Path
    options: argparse.Namespace
    run: str  # Sets this run's sources apart from those that a kept server holds.

    @property
    def calls(self) -> int:
        return int(self.options.calls) + _WARM_CALLS

    @cached_property
    def small(self) -> Resolver:
        say(f"Loading the small tenant with {self.options.small:,} mentions")
        er = self.er.for_tenant(f"small-{self.run}")
        er.ingest(documents(self.options.small, part="0"), assignments=False)
        return er

    @cached_property
    def tenants(self) -> tuple[Resolver, Resolver]:
        """The small and the large. What the large one still lacks is loaded, and timed, first."""
        small, large = self.small, self.er.for_tenant(f"large-{self.options.mentions}")
        heading("Load", "Mentions/s", "Client's peak memory")
        rates = {}
        for tenth in range(10):
            stream = documents(self.options.mentions // 10, part=str(tenth))
            if rate := self.load_once(large, str(tenth), stream):
                rates[tenth] = rate
                row(f"Tenth {tenth + 1}", f"{rate:,.0f}", f"{_peak_bytes() / 1e9:.2f} GB")
            else:
                row(f"Tenth {tenth + 1}", "loaded earlier", "")
        if 0 in rates and 9 in rates:
            row("Last against first", f"{rates[9] / rates[0]:.2f}", "")
        return small, large

    def load_once(self, er: Resolver, part: str, stream: Iterable[Document]) -> float | None:
        """Mentions a second, or None if an earlier run loaded this part."""
        done = self.home / f"{er.tenant}.{part}.loaded"
        if done.exists():
            return None
        started = time.perf_counter()
        report = er.ingest(stream, assignments=False)
        done.touch()
        return report.mentions / (time.perf_counter() - started)


def _peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _medians(*sides: Iterable[Call]) -> list[float]:
    turns = [[seconds(call) for call in turn] for turn in zip(*sides, strict=False)]
    return [median(times) for times in zip(*turns[_WARM_CALLS:], strict=True)]


def _compared(title: str, small: float, large: float) -> None:
    heading("Call", "Small", "Large", "Large against small")
    row(title, duration(small), duration(large), f"{large / small:.2f}")


def _ingests(er: Resolver, stream: Iterable[Document]) -> Iterator[Call]:
    return (partial(er.ingest, [document]) for document in stream)


def document(bench: Bench) -> None:
    # Each side has documents of its own, or the second would find the first's names parsed already.
    streams = (documents(sys.maxsize, part=f"{bench.run}/{er.tenant}") for er in bench.tenants)
    sides = map(_ingests, bench.tenants, (islice(stream, bench.calls) for stream in streams))
    _compared("One document", *_medians(*sides))


def reads(bench: Bench) -> None:
    driver, tenants = bench.er.driver, bench.tenants
    both_hold = documents(min(bench.options.small, bench.options.mentions // 10), part="0")
    names = dict.fromkeys((m["name"], m["type"]) for each in both_hold for m in each["mentions"])
    known = list(names)[: bench.calls]
    resolves = [
        [partial(er.resolve, *name, f"{bench.run}/{n}") for n, name in enumerate(known)] for er in tenants
    ]
    finds = [[partial(er.find, *name) for name in known] for er in tenants]
    heading("Call", "Small", "Large", "A round trip", "Small, in round trips", "Large, in round trips")

    def compare(title: str, sides: Sequence[Sequence[Call]]) -> None:
        *pair, trip = _medians(*sides, repeat(partial(driver.execute_query, "RETURN 1")))
        row(title, *map(duration, (*pair, trip)), *(f"{taken / trip:.1f}" for taken in pair))

    compare("First `resolve` of a known name", resolves)
    compare("Repeated `resolve`", resolves)
    compare("`find`", finds)
    shown = zip(tenants, resolves, strict=True)
    compare("`show`", [[partial(er.show, call().id) for call in side] for er, side in shown])


def dream(bench: Bench) -> None:
    first = [seconds(er.dream) for er in bench.tenants]
    times: tuple[list[float], list[float]] = [], []
    for number in range(_DREAMS + 1):
        for er, taken in zip(bench.tenants, times, strict=True):
            er.ingest(documents(100, part=f"{bench.run}/{er.tenant}/dream/{number}"))
            taken.append(seconds(er.dream))
    _compared("`dream` after 100 new mentions", *(median(taken[1:]) for taken in times))
    row("The `dream` of all that came before", *map(duration, first), f"{first[1] / first[0]:.2f}")


def hub(bench: Bench) -> None:
    size = bench.options.hub
    er = bench.er.for_tenant(f"hub-{size}")
    say(f"Loading an entity of {size:,} mentions")
    bench.load_once(er, "hub", about_firm(0, size, "hub"))
    # Each small firm is joined once, so that it has just ten mentions then.
    start = er.stats().sources
    firms = range(start, start + bench.calls)
    er.ingest(chain.from_iterable(about_firm(firm, 10, "small") for firm in firms))
    to_small = [next(about_firm(firm, 1, bench.run)) for firm in firms]
    to_hub = [next(about_firm(0, 1, f"{bench.run}/{firm}")) for firm in firms]
    times = _medians(_ingests(er, to_small), _ingests(er, to_hub))
    for joined, least in (to_small[-1], 11), (to_hub[-1], size + bench.calls):
        entity = er.show(str(er.ingest([joined]).entities[joined["source"], "firm"]))
        if entity.mention_count < least:
            sys.exit(f"{entity} has {entity.mention_count:,} mentions, not {least:,}: some did not join it.")
    _compared(f"A mention joins an entity of 10, or of {size:,}", *times)


PARTS: dict[str, Callable[[Bench], object]] = {
    "load": lambda bench: bench.tenants,
    "document": document,
    "reads": reads,
    "dream": dream,
    "hub": hub,
}


def main() -> None:
    parser = harness.parser_of(__doc__, PARTS)
    harness.add_server_option(parser)
    parser.add_argument("--mentions", type=positive, default=1_000_000, help="of the large tenant")
    parser.add_argument("--small", type=positive, default=10_000, help="mentions of the small tenant")
    parser.add_argument("--hub", type=positive, default=100_000, help="mentions of the large entity")
    parser.add_argument("--calls", type=positive, default=100, help="timed calls behind each median")
    parser.add_argument("--home", type=Path, help="keep the server and what is loaded here, for the next run")
    options = parser.parse_args()
    if min(options.small, options.mentions // 10) < 100:
        parser.error("--small must be 100 or more, and --mentions 1,000 or more")
    version = harness.VERSIONS[options.server]
    with harness.server(version, options.home) as home, Resolver.connect() as er:
        print(f"Neo4j {version}; tenants of {options.small:,} and {options.mentions:,} mentions")
        bench = Bench(er, home, options, uuid.uuid4().hex[:8])
        for name in options.only:
            say(f"Measuring {name}")
            PARTS[name](bench)


if __name__ == "__main__":
    main()
