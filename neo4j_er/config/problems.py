"""What is wrong with a config, in words that lead to the remedy."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from neo4j_er.errors import quoted

_SHOWN = 10
_SHAPES = {"tuple_type": "a list", "list_type": "a list", "dict_type": "a table", "model_type": "a table"}


def suggestion(word: str, choices: Iterable[str]) -> str:
    close = get_close_matches(word.lower(), choices := list(choices), n=1)
    return f"did you mean `{close[0]}`?" if close else f"choose from {', '.join(choices)}"


def described(error: ValidationError, defaults: dict[str, Any]) -> str:
    return "\n".join(_problem(details, defaults) for details in error.errors(include_url=False)[:_SHOWN])


def _problem(details: ErrorDetails, defaults: dict[str, Any]) -> str:
    path = details["loc"]
    steps = (f"[{step}]" if isinstance(step, int) else f".{quoted(step)[1:-1]}" for step in path)
    if details["type"] == "extra_forbidden":
        cause = f"is not a setting; {_meant(path, defaults)}"
    elif details["type"] == "value_error":
        cause = details["msg"].removeprefix("Value error, ")
    elif details["type"] in _SHAPES:
        cause = f"should be {_SHAPES[details['type']]}, not {quoted(details['input'])}"
    else:
        cause = f"{details['msg'].removeprefix('Input ')}, not {quoted(details['input'])}"
    key = "".join(steps).lstrip(".")
    return f"{key}: {cause}" if key else cause


def _meant(path: tuple[int | str, ...], defaults: dict[str, Any]) -> str:
    """The same key in another table if there is one, else the closest in this one."""
    *parents, key = map(str, path)
    if key == "preset":
        return "it goes before the first table"
    table: Any = defaults | {"preset": None}
    for parent in parents:
        table = table.get(parent, {})
    elsewhere = [name for name in _settings(defaults) if name.endswith(f".{key}")]
    return f"did you mean `{elsewhere[0]}`?" if elsewhere else suggestion(key, table)


def _settings(defaults: dict[str, Any]) -> Iterator[str]:
    return (f"{section}.{key}" for section, table in defaults.items() for key in table)
