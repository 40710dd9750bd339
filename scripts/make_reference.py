"""Writes docs/reference.md from the code: python -m scripts.make_reference

Signatures are read from the source, since the text of an annotation differs between Pythons.
"""

import ast
import inspect
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cyclopts import App, Argument

import neo4j_er
from neo4j_er import Config, Resolver, errors, results
from neo4j_er.cli.app import app
from neo4j_er.evaluation import reports

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
_SHARED_FROM = 3  # An option of this many commands is listed once.
_INTRODUCTION = """\
# Reference

`make reference` writes this page from the code. It has the [Python API](#python), the
[command line](#command-line) and the [config](#config)."""
_COMMAND_LINE = """\
## Command line

`neo4j-er`, or `python -m neo4j_er`. A value that starts with `-` goes after `--`, or is joined to its option:
`--source=-1`. [Operating](operating.md#scripts-and-pipes) has the exit codes."""


def reference() -> str:
    config = f"## Config\n\n`neo4j-er config` prints this.\n\n```toml\n{Config.default_text()}```"
    return "\n\n".join([_INTRODUCTION, *_python(), *_command_line(), config]) + "\n"


def _python() -> Iterator[str]:
    yield "## Python"
    for kind in (Resolver, Config):
        yield f"### {kind.__name__}\n\n{inspect.getdoc(kind)}"
        yield _code(_outline(node) for node in _definition(kind).body if _is_public_method(node))
    yield f"### AsyncResolver\n\n{inspect.getdoc(neo4j_er.AsyncResolver)}"
    yield "### Functions"
    yield _code(_outline(_definition(each)) for each in (neo4j_er.read_documents, neo4j_er.deduplicate))
    yield "### Results\n\n`--json` prints the same fields."
    rows = [(f"`{kind.__name__}`", _fields(kind), _summary(kind)) for kind in _classes(results, reports)]
    yield _table(("Class", "Fields", "Notes"), rows)
    yield "### Errors"
    rows = [
        (f"`{kind.__name__}`", ", ".join(f"`{base.__name__}`" for base in kind.__bases__), _summary(kind))
        for kind in _classes(errors)
    ]
    yield _table(("Class", "Is a", "Means"), rows)


def _definition(thing: Any) -> Any:
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def _is_public_method(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef) and (node.name == "__init__" or not node.name.startswith("_"))


def _outline(function: ast.FunctionDef) -> str:
    """The signature without the types of its parameters, and the docstring."""
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    returned = (
        ast.unparse(function.returns).replace("'", "").replace("results.", "") if function.returns else ""
    )
    lines = [f"@{each.id}" for each in function.decorator_list if isinstance(each, ast.Name)]
    lines += [f"{function.name}({ast.unparse(function.args)}) -> {returned}"]
    return "\n".join([*lines, textwrap.indent(ast.get_docstring(function) or "", "    ")]).rstrip()


def _classes(*modules: Any) -> list[type]:
    defined = ((module, value) for module in modules for value in vars(module).values())
    return [
        value for module, value in defined if isinstance(value, type) and value.__module__ == module.__name__
    ]


def _fields(kind: type) -> str:
    own = [
        f"`{ast.unparse(node.target)}`" for node in _definition(kind).body if isinstance(node, ast.AnnAssign)
    ]
    return ", ".join(
        [*(f"those of `{base.__name__}`" for base in kind.__bases__ if base is not object), *own]
    )


def _summary(kind: type) -> str:
    return ast.get_docstring(_definition(kind)) or ""


def commands(parent: App = app, prefix: str = "") -> Iterator[tuple[str, App]]:
    for name in parent:
        if not name.startswith("-"):
            child = parent[name]
            yield from (
                [(prefix + name, child)] if child.default_command else commands(child, f"{prefix}{name} ")
            )


def _command_line() -> Iterator[str]:
    yield _COMMAND_LINE
    rows = {name: _arguments(command) for name, command in commands()}
    uses = Counter(row for own in rows.values() for row in own if row[0].startswith("`--"))
    shared = [row for row, count in uses.items() if count >= _SHARED_FROM]
    yield "### Shared options"
    yield _table(("Option", "Means"), shared)
    for name, command in commands():
        yield f"### {name}\n\n{inspect.cleandoc(command.help).partition('Args:')[0].strip()}"
        if own := [row for row in rows[name] if row not in shared]:
            yield _table(("Argument", "Means"), own)
        if taken := [row[0] for row in rows[name] if row in shared]:
            yield f"Shared: {', '.join(taken)}."


def _arguments(command: App) -> list[tuple[str, str]]:
    arguments = command.assemble_argument_collection(parse_docstring=True)
    return [(f"`{argument.name}`", _meaning(argument)) for argument in arguments if not argument.children]


def _meaning(argument: Argument) -> str:
    default = argument.field_info.default
    is_worth_showing = type(default) in (int, float, str) and default
    return f"{argument.parameter.help}" + (f" Default: `{default}`." if is_worth_showing else "")


def _code(parts: Iterator[str]) -> str:
    return "```text\n" + "\n\n".join(parts) + "\n```"


def _table(headers: tuple[str, ...], rows: list[Any]) -> str:
    lines = [headers, ["---"] * len(headers), *rows]
    cells = ([" ".join(cell.split()).replace("|", "\\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
