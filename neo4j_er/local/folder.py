"""The files of one local server."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Launch:
    """The latest start. It outlives the process, so that the next start can take the same port."""

    pid: int
    port: int
    version: str


class Folder:
    """What Neo4j calls its home. Only its owner may enter it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = path / "server.lock"
        self.password = path / "password"
        self.conf = path / "conf" / "neo4j.conf"
        self.log = path / "logs" / "console.log"
        self.system_database = path / "data" / "databases" / "system"
        self._launch = path / "launch.json"

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        for file in (self.conf, self.log):
            file.parent.mkdir(exist_ok=True)

    def last_launch(self) -> Launch | None:
        try:
            return Launch(**json.loads(self._launch.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def record(self, launch: Launch) -> None:
        write_private(self._launch, json.dumps(asdict(launch)))


def write_private(path: Path, text: str) -> None:
    """Write a file whole or not at all, and never readable by others."""
    partial = path.with_suffix(".partial")
    with open(partial, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
