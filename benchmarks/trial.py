"""One part of benchmarks.verbs, at one size, through one interface."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.generate import Document
from benchmarks.harness import CHECKOUT, duration, say, seconds
from neo4j_er import Resolver


@dataclass
class Trial:
    """It has a tenant and a seed of its own, so that no trial gains from what another left in a cache."""

    er: Resolver
    size: int
    seed: int
    through_cli: bool
    folder: Path
    # For each job's title: its seconds, and how much it had to do.
    results: dict[str, tuple[float, int]] = field(default_factory=dict)

    def time(self, title: str, job: int, call: Callable[[], object], *command: str) -> None:
        """Times the Python call or the command, which do the same."""
        tenant = () if command[0] == "deduplicate" else ("--tenant", self.er.tenant)
        self.record(
            title, job, seconds(run_command, *command, *tenant) if self.through_cli else seconds(call)
        )

    def record(self, title: str, job: int, taken: float) -> None:
        self.results[title] = taken, job
        say(f"  {title}: {duration(taken)}")

    def time_ingest(self, title: str, job: int, documents: list[Document]) -> None:
        self.time(title, job, lambda: self.er.ingest(documents), "ingest", self.file(documents))

    def file(self, documents: Iterable[Document]) -> str:
        path = self.folder / "documents.jsonl"
        path.write_text("".join(json.dumps(document) + "\n" for document in documents))
        return str(path)


def run_command(*arguments: str) -> None:
    command = [sys.executable, "-m", "neo4j_er", *arguments]
    subprocess.run(command, cwd=CHECKOUT, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
