"""Checks on the plain arguments of verbs."""

from collections.abc import Iterable

from neo4j_er.documents import MAX_NAME, MAX_TEXT
from neo4j_er.errors import InputError, quoted


def text_argument(name: str, value: object, limit: int = MAX_NAME) -> str:
    if not isinstance(value, str) or not value:
        raise InputError(f"{name} must be a string that is not empty, not {quoted(value)}")
    if len(value) > limit:
        raise InputError(f"{name} {quoted(value)} is longer than {limit:,} characters")
    if any("\ud800" <= character <= "\udfff" for character in value):
        raise InputError(f"{name} {quoted(value)} holds a lone surrogate, which is not text")
    return value


def list_argument(name: str, value: object) -> list[object]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise InputError(f"{name} must be a list, not {quoted(value)}")
    return list(value)


def check_signature(actor: str, note: str | None) -> None:
    text_argument("actor", actor)
    if note is not None and note != "":
        text_argument("note", note, MAX_TEXT)


def mention_argument(value: object) -> tuple[str, str]:
    if not (isinstance(value, tuple | list) and len(value) == 2):
        raise InputError(f"A mention is given as (source, id), not as {quoted(value)}")
    return text_argument("source", value[0]), text_argument("mention", value[1])
