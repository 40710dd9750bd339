"""Settings laid over settings.

A value or plain list replaces what lies under it. A table within a section is vocabulary: it and the lists
in it are extended.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

_VOCABULARY_DEPTH = 3


def laid_over(base: Any, given: Any, depth: int = 0) -> Any:
    if isinstance(given, BaseModel):
        given = given.model_dump(mode="json", exclude_none=True)
    if isinstance(base, Mapping) and isinstance(given, Mapping):
        return {**base, **{key: laid_over(base.get(key), value, depth + 1) for key, value in given.items()}}
    if depth >= _VOCABULARY_DEPTH and isinstance(base, list) and isinstance(given, list | tuple):
        return base + [item for item in given if item not in base]
    return given


def lifted_off(base: Any, whole: Any, depth: int = 0) -> Any:
    """The least that gives `whole` when laid over `base`."""
    if isinstance(base, dict) and isinstance(whole, dict):
        changed = (key for key in whole if whole[key] != base.get(key))
        return {key: lifted_off(base.get(key), whole[key], depth + 1) for key in changed}
    if depth >= _VOCABULARY_DEPTH and isinstance(base, list) and isinstance(whole, list):
        return whole[len(base) :]
    return whole


def differing_keys(one: Any, other: Any, path: str = "") -> Iterator[str]:
    if isinstance(one, dict) and isinstance(other, dict):
        for key in sorted(one.keys() | other.keys()):
            yield from differing_keys(one.get(key), other.get(key), f"{path}.{key}" if path else key)
    elif one != other:
        yield path
