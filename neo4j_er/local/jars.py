"""Neo4j's jars: fetched by their Maven coordinates into the user's cache, and held to pinned checksums."""

import contextlib
import csv
import hashlib
import shutil
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from neo4j_er.errors import ServerError

LATEST = "2026.08.1"
LTS = "5.26.30"
PINS = Path(__file__).parents[1] / "data" / "server"

_DOWNLOADS_AT_ONCE = 6
_SILENCE_SECONDS = 60


@dataclass(frozen=True)
class Jar:
    group: str
    artifact: str
    classifier: str
    version: str
    sha256: str

    @property
    def filename(self) -> str:
        return "-".join(filter(None, [self.artifact, self.version, self.classifier])) + ".jar"


def pinned(version: str) -> list[Jar]:
    with (PINS / f"{version}.tsv").open(encoding="utf-8", newline="") as lines:
        return [Jar(**row) for row in csv.DictReader(lines, delimiter="\t")]


def cache_folder(version: str) -> Path:
    return user_cache_path("neo4j-er", appauthor=False) / "neo4j" / version


def install(jars: Sequence[Jar], folder: Path) -> Path:
    """A folder under `folder` that holds exactly these jars, intact. Fetches what is missing or damaged."""
    from filelock import FileLock

    library = folder / "lib"
    library.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "install.lock"):
        for stray in set(library.glob("*.jar")) - {library / jar.filename for jar in jars}:
            stray.unlink()
        if missing := [jar for jar in jars if not _intact(library / jar.filename, jar)]:
            print(
                f"Downloading {len(missing)} of Neo4j Community's {len(jars)} jars to {library}\n"
                "Neo4j is licensed under the GPL-3.0. It is no part of neo4j_er and runs as its own process.",
                file=sys.stderr,
            )
            _download_all(missing, folder / "partial", library)
    return library


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _intact(path: Path, jar: Jar) -> bool:
    return path.is_file() and sha256(path) == jar.sha256


def _download_all(jars: Sequence[Jar], staging: Path, library: Path) -> None:
    # jgo writes in place and trusts any file that exists, so what an interrupted run left must go.
    shutil.rmtree(staging, ignore_errors=True)
    with _kept_connections(), ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as pool:
        list(pool.map(lambda jar: _download(jar, staging).replace(library / jar.filename), jars))
    shutil.rmtree(staging)


@contextlib.contextmanager
def _kept_connections() -> Iterator[None]:
    """jgo takes no session, and 450 name look-ups and TLS handshakes cost more than the jars themselves."""
    from unittest.mock import patch

    import requests

    with requests.Session() as session, patch("jgo.util.http.requests", session):
        yield


def _download(jar: Jar, staging: Path) -> Path:
    from jgo.maven import MavenContext

    maven = MavenContext(repo_cache=staging, timeout=_SILENCE_SECONDS)
    component = maven.project(jar.group, jar.artifact).at_version(jar.version)
    try:
        path: Path = component.artifact(classifier=jar.classifier).resolve()
    except (OSError, RuntimeError) as error:
        raise ServerError(
            f"Could not download {jar.filename} from Maven Central. Try again, which keeps the jars that"
            f" arrived, or set NEO4J_URI to use another server. {type(error).__name__}: {error}"
        ) from error
    if not _intact(path, jar):
        raise ServerError(
            f"The download of {jar.filename} does not match its pinned SHA-256 and was not installed."
            " Try again; if it happens again, something on the way to Maven Central alters files."
        )
    return path
