"""The exception family. Every message names the value, where it came from and the remedy."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from neo4j_er.results import IngestReport

_SHOWN_CHARACTERS = 60
_SHOWN_PROBLEMS = 20


class Error(Exception):
    """The root of everything that neo4j_er raises."""


class InputError(Error, ValueError):
    """A document, file or argument cannot be used as it stands."""


class ConfigError(Error, ValueError):
    """The config is invalid, or differs from the one that shaped the tenant's data."""


class MissingExtra(Error, ModuleNotFoundError):
    """A feature's optional dependencies are not installed. The message has the command that installs them."""


class EmbedderError(Error):
    """The configured embedder could not be loaded or gave no usable vectors."""


class ExtractionError(Error):
    """An extractor could not be loaded or gave no usable answer."""


class ServerError(Error):
    """The local server could not be installed, started or stopped."""


class DatabaseError(Error):
    """Neo4j is unreachable, too old, refused the login or failed a query."""


class LockTimeout(DatabaseError):
    """Another writer held the tenant for longer than this one may wait."""


class NotFound(Error, LookupError):
    """An id leads to nothing in this tenant."""


class Conflict(Error):
    """The request contradicts a verdict, or what it refers to has changed since."""


class IngestError(InputError):
    """Some documents were refused. The others are stored, and `report` describes them."""

    def __init__(self, problems: Sequence[str], report: "IngestReport") -> None:
        self.problems = list(problems)
        self.report = report
        lines = [f"{len(problems)} document{'s were' if len(problems) > 1 else ' was'} refused:"]
        lines += [f"  {problem}" for problem in problems[:_SHOWN_PROBLEMS]]
        if len(problems) > _SHOWN_PROBLEMS:
            lines.append(f"  and {len(problems) - _SHOWN_PROBLEMS} more")
        super().__init__("\n".join(lines))

    def __reduce__(self) -> tuple[type["IngestError"], tuple[list[str], "IngestReport"]]:
        return IngestError, (self.problems, self.report)


def quoted(value: object) -> str:
    """A value as a message may show it: short, and with control characters escaped."""
    text = repr(value[: _SHOWN_CHARACTERS + 1] if isinstance(value, str | bytes) else value)
    return text if len(text) <= _SHOWN_CHARACTERS else text[: _SHOWN_CHARACTERS - 1] + "…"


def missing_extra(feature: str, extra: str) -> str:
    """The message for a feature whose optional dependencies are not installed."""
    return f"{feature} needs the `{extra}` extra. Run:\n  {_install_command(extra)}"


@contextmanager
def needs_extra(feature: str, extra: str) -> Iterator[None]:
    """Goes around the imports of an extra's libraries."""
    try:
        yield
    except ImportError as error:
        raise MissingExtra(missing_extra(feature, extra)) from error


def _install_command(extra: str) -> str:
    """It names this interpreter and this version, so it adds to this installation and fetches no other."""
    from importlib.metadata import distributions

    for installed in distributions(name="neo4j-er"):
        wanted = f"neo4j-er[{extra}]=={installed.version}"
        if (installed.read_text("INSTALLER") or "").strip() == "uv":  # Its environments have no pip.
            return shlex.join(["uv", "pip", "install", "--python", sys.executable, wanted])
        return shlex.join([sys.executable, "-m", "pip", "install", wanted])
    return shlex.join([sys.executable, "-m", "pip", "install", f".[{extra}]"]) + "  # in the checkout"
