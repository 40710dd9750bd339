"""The values in JSON Lines, an array or indented JSON. Each item of an outer array is a value."""

import json
import re
from collections.abc import Iterator
from itertools import chain

from neo4j_er.documents import MAX_DOCUMENT_BYTES, MAX_NESTING
from neo4j_er.errors import InputError, quoted
from neo4j_er.formats.text import BOM, PIECE, is_undecoded, not_text

# A value, or an InputError in place of one, and where it stands.
Placed = tuple[object, str]

_TOO_LARGE = f"is over {MAX_DOCUMENT_BYTES >> 20} MB; write one document a line, and divide larger ones"
_SPACE = re.compile(rf"[\s{BOM}]*")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    value = dict(pairs)
    if len(value) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise InputError(f"has the key {quoted(key)} twice in one object; keep one")
            seen.add(key)
    return value


# The standard parser lets NaN and lone surrogates through, so validation can name their field.
_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def json_values(text: Iterator[str], name: str, encoding: str) -> Iterator[Placed]:
    """A bad line of JSON Lines costs no other. Where values span lines, a syntax error ends the file."""
    head = _through_next_filled(text)
    first = head[-1].lstrip(BOM).strip() if head else ""
    spread = first.startswith("[") and len(head[-1]) == PIECE
    if not spread and _is_unfinished(first):
        head += _through_next_filled(text)
        spread = _goes_on(first, head[-1])
    text = chain(head, text)
    return _Spread(text, name, encoding).values() if spread else _by_line(text, name, encoding)


def is_triple(value: object) -> bool:
    return isinstance(value, list) and len(value) == 3 and not any(isinstance(v, dict | list) for v in value)


def items(values: list[object], where: str) -> Iterator[Placed]:
    return ((value, f"{where}, item {index}") for index, value in enumerate(values, 1))


def _through_next_filled(text: Iterator[str]) -> list[str]:
    taken: list[str] = []
    for piece in text:
        if piece.lstrip(BOM).strip() or len(piece) == PIECE:
            return [*taken, piece]
        taken.append("\n")
    return taken


def _is_unfinished(text: str) -> bool:
    try:
        _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        return bool(text) and isinstance(error, json.JSONDecodeError) and error.pos == len(text)
    return False


def _goes_on(first: str, second: str) -> bool:
    """Whether an unfinished first line goes on in the second, as opposed to being a document cut short."""
    return first.endswith("[") or second.startswith((" ", "\t", '"', ",", "]")) or first[0] == "["


def _by_line(text: Iterator[str], name: str, encoding: str) -> Iterator[Placed]:
    for number, piece in enumerate(text, 1):
        where = f"{name}, line {number}"
        try:
            line = _whole_line(piece, text)
            if is_undecoded(line):
                raise InputError(not_text(encoding))
            if not (line := line.lstrip(BOM).rstrip()):
                continue
            value = _DECODER.decode(line)
        except (ValueError, RecursionError) as error:
            value = InputError(f"{where}: {_not_json(error)}")
        if isinstance(value, list) and all(isinstance(item, dict | list) for item in value):
            yield from items(value, where)
        else:
            yield value, where


def _whole_line(piece: str, text: Iterator[str]) -> str:
    """No more than one document's worth is held."""
    parts, size = [piece], len(piece)
    while len(piece) == PIECE and not piece.endswith(("\n", "\r")):
        piece = next(text, "")
        size += len(piece)
        if size <= MAX_DOCUMENT_BYTES:
            parts.append(piece)
    if size > MAX_DOCUMENT_BYTES:
        raise InputError(_TOO_LARGE)
    return "".join(parts)


class _Spread:
    """Values that span lines, read through a window, so that an array may be of any size."""

    def __init__(self, text: Iterator[str], name: str, encoding: str) -> None:
        self._text, self._name, self._encoding = text, name, encoding
        self._window, self._at, self._line = "", 0, 1

    def values(self) -> Iterator[Placed]:
        while self._peek():
            if not self._took("["):
                yield self._value()
                continue
            index = 0
            while not self._took("]"):
                if index and not self._took(","):
                    raise self._error("is not valid JSON: the array needs a comma or its closing ] here")
                value, where = self._value()
                index += 1
                yield value, f"{where}, item {index}"

    def _value(self) -> Placed:
        self._peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._window, self._at)
            except (ValueError, RecursionError) as error:
                if not (self._may_be_cut(error) and self._widen()):
                    self._move(getattr(error, "pos", self._at))
                    raise self._error(_not_json(error)) from None
            else:
                where = f"{self._name}, line {self._line}"
                self._move(end)
                return value, where

    def _may_be_cut(self, error: Exception) -> bool:
        return isinstance(error, json.JSONDecodeError) and self._window.find("\n", error.pos) < 0

    def _peek(self) -> str:
        while True:
            self._move(space.end() if (space := _SPACE.match(self._window, self._at)) else self._at)
            if self._at < len(self._window) or not self._widen():
                return self._window[self._at : self._at + 1]

    def _took(self, sign: str) -> bool:
        found = self._peek() == sign
        self._at += found
        return found

    def _move(self, to: int) -> None:
        self._line += self._window.count("\n", self._at, to)
        self._at = to

    def _widen(self) -> bool:
        """Doubles what is unread, so that no value is parsed more than a few times."""
        parts = [self._window[self._at :]]
        size = len(parts[0])
        if size > MAX_DOCUMENT_BYTES:
            raise self._error(_TOO_LARGE)
        wanted = min(max(2 * size, 2**16), MAX_DOCUMENT_BYTES)
        for piece in self._text:
            if is_undecoded(piece):
                self._line += "".join(parts).count("\n")
                raise self._error(not_text(self._encoding))
            parts.append(piece.rstrip("\r\n") + "\n" if piece.endswith(("\r", "\n")) else piece)
            if (size := size + len(piece)) > wanted:
                break
        if len(parts) > 1:
            self._window, self._at = "".join(parts), 0
        return len(parts) > 1

    def _error(self, cause: str) -> InputError:
        return InputError(f"{self._name}, line {self._line}: {cause}")


def _not_json(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, RecursionError):
        return f"is nested more than {MAX_NESTING} levels deep"
    if not isinstance(error, json.JSONDecodeError):
        return "holds a number that is too long to read"
    near = quoted(error.doc[error.pos : error.pos + 20]) if error.pos < len(error.doc) else "its end"
    return f"is not valid JSON at column {error.colno}, near {near}: {error.msg.removesuffix(' at')}"
