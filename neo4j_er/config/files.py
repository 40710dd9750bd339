"""TOML files: the user's, the presets and the commented defaults."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from neo4j_er.config.problems import suggestion
from neo4j_er.errors import ConfigError, quoted

DATA = Path(__file__).parent.parent / "data"
_PARTS = ("embedder", "matching", "cleaning", "predicates", "projection", "types")
_MAX_BYTES = 4 * 2**20
_HEADER = """\
# The defaults of neo4j_er. Keep what you change and delete the rest.
# A value or plain list replaces the default. A table within a section, such as [types.synonyms], extends it.

# Start from a preset instead of the defaults. Whatever else this file sets still wins.
# preset = "exact"
"""


def default_text() -> str:
    return "\n".join([_HEADER, *((DATA / "config" / f"{part}.toml").read_text("utf-8") for part in _PARTS)])


@cache
def defaults() -> dict[str, Any]:
    return tomllib.loads(default_text())


def preset_names() -> list[str]:
    return sorted(path.stem for path in (DATA / "presets").glob("*.toml"))


def read_preset(name: object) -> dict[str, Any]:
    if name not in (names := preset_names()):
        raise ConfigError(f"preset: {quoted(name)} is not a preset; {suggestion(str(name), names)}")
    return read_toml(DATA / "presets" / f"{name}.toml")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
        if len(content) <= _MAX_BYTES:
            return tomllib.loads(content.decode("utf-8-sig"))
        cause = f"is over {_MAX_BYTES >> 20} MB, too large for a config"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except UnicodeDecodeError:
        cause = "is not UTF-8 text; save it as UTF-8"
    except (ValueError, RecursionError) as error:
        cause = f"is not valid TOML: {error}"
    raise ConfigError(f"{path}: {cause}")
