"""The options that commands share."""

import os
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Group, Parameter

from neo4j_er.errors import InputError, quoted

if TYPE_CHECKING:
    from neo4j_er.config import Config
    from neo4j_er.resolver import Resolver

PROGRAM = "neo4j-er"
DEFAULT_TENANT = "default"
_COMMON = Group("Common options", sort_key=1)

Json = Annotated[bool, Parameter(help="Print one JSON value.", group=_COMMON)]
ConfigFile = Annotated[str | None, Parameter(help="A TOML config; by default, the tenant's own.")]
Preset = Annotated[str | None, Parameter(help="A preset, under whatever --config sets.")]
Files = Annotated[list[str], Parameter(help="JSON Lines, JSON, CSV or TSV, also gzipped; - is stdin.")]
Documents = Annotated[list[str] | None, Parameter(help="A file that the gold file describes. Repeatable.")]
Encoding = Annotated[str, Parameter(help="The encoding of the files that are read.")]
Actor = Annotated[str | None, Parameter(help="Who decided; by default, your user name.")]
Note = Annotated[str | None, Parameter(help="Why, for the history.")]


@Parameter(name="*", group=_COMMON)
@dataclass(frozen=True, kw_only=True)
class Options:
    """A command takes these as `options: Options = DEFAULTS`."""

    tenant: Annotated[str | None, Parameter(help='The tenant to work in, if not "default".')] = None
    config: ConfigFile = None
    preset: Preset = None
    json: Json = False

    def load_config(self) -> "Config | None":
        """None if neither a file nor a preset was named."""
        from neo4j_er.config import Config

        if self.config is None:
            return None if self.preset is None else Config.preset(self.preset)
        return (
            Config.load(self.config) if self.preset is None else Config.load(self.config, preset=self.preset)
        )

    def connect(self) -> "Resolver":
        from neo4j_er.resolver import Resolver

        return Resolver.connect(DEFAULT_TENANT if self.tenant is None else self.tenant, self.load_config())

    def command(self, *words: str) -> str:
        """A command line to paste, for the same tenant and config."""
        tenant = None if self.tenant == DEFAULT_TENANT else self.tenant
        kept = flags(tenant=tenant, config=self.config, preset=self.preset)
        # An empty URI is how a user with a server of their own asks for the local one.
        local = "NEO4J_URI= " if os.environ.get("NEO4J_URI") == "" else ""
        return local + shlex.join([_program(), *words, *kept])


DEFAULTS = Options()


def _program() -> str:
    """This installation's command, by its bare name if the PATH leads to it."""
    script = Path(sys.executable).with_name(PROGRAM)
    found = shutil.which(PROGRAM)
    if not script.exists() or (found and script.samefile(found)):
        return PROGRAM
    return str(script.relative_to(Path.cwd()) if Path.cwd() in script.parent.parents else script)


def flags(**values: object) -> list[str]:
    """The words that give these options. Only with `=` may a value start with a hyphen."""
    words = []
    for name, value in values.items():
        if value is not None:
            words += [f"--{name}={value}"] if str(value).startswith("-") else [f"--{name}", str(value)]
    return words


def assigned(option: str, items: list[str]) -> dict[str, list[str]]:
    """The values of each name in a repeated NAME=VALUE option."""
    values: dict[str, list[str]] = {}
    for item in items:
        name, equals, value = item.partition("=")
        if not (name and equals):
            raise InputError(f"{option} takes NAME=VALUE, not {quoted(item)}")
        values.setdefault(name, []).append(value)
    return values
