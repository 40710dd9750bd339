"""What the benchmarks share: a server of their own, a clock and a table."""

import argparse
import contextlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from unittest.mock import patch

from neo4j_er.local import LATEST, LTS, LocalServer

CHECKOUT = Path(__file__).parents[1]
VERSIONS = {"latest": LATEST, "lts": LTS}
_MARKER = "made-by-a-benchmark"


def parser_of(description: str | None, parts: Iterable[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    names = list(parts)
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, metavar="NAME", help=", ".join(names)
    )
    return parser


def add_server_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--server", choices=VERSIONS, default="latest", help="lts needs Java 17 or 21 on PATH"
    )


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise ValueError(text)
    return number


@contextlib.contextmanager
def server(version: str, kept: Path | None = None) -> Iterator[Path]:
    """Gives the home of a running server, to which the environment leads this process and its children.

    It is new and is erased afterwards, unless it is in the folder `kept`: then it stays up.
    """
    home = kept or Path(tempfile.mkdtemp(prefix="neo4j-er-benchmark-"))
    _claim(home)
    local = LocalServer(home, version, Path("java") if version == LTS else None)
    try:
        address = local.start()
        if (running := local.status().version) != version:
            sys.exit(f"Neo4j {running} is running in {home}, not {version}.")
        with patch.dict(os.environ, address.env(), NEO4J_ER_HOME=str(local.home)):
            yield local.home
    finally:
        if kept:
            say(f"The server stays up. End it with: NEO4J_ER_HOME={local.home} neo4j-er server stop")
        else:
            local.stop()
            shutil.rmtree(home)


def _claim(home: Path) -> None:
    home.mkdir(parents=True, exist_ok=True)
    if any(home.iterdir()) and not (home / _MARKER).exists():
        sys.exit(f"{home} holds files that no benchmark made. Name a new or empty folder.")
    (home / _MARKER).touch()


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def duration(seconds: float) -> str:
    return f"{seconds:,.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row("---", *["--:"] * (len(columns) - 1))


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    heading(*columns)
    for cells in rows:
        row(*cells)
