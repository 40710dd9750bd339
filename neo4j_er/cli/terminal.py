"""Output for people. Whatever passes through here is printed as text, never obeyed by the terminal."""

import re
import sys
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime

from rich.console import Console
from rich.text import Text

# Controls, line separators, the marks that reorder text, and lone surrogates.
UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Room for an id within a text, and the least in which prose still reads well.
ROOMY = 28
_UNWRAPPED = 10_000

Cell = str | int | Text | None


def escaped(value: object) -> str:
    """One line, with each control character spelled out."""
    return UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), str(value))


def text(value: object, style: str = "") -> Text:
    return Text(escaped(value), style)


def line(*parts: Cell) -> Text:
    return Text.assemble(*(cell_text(part) for part in parts))


def ident(value: str | None) -> Text:
    """An id. People copy these, so a table never wraps or cuts one."""
    return Text(escaped(value or ""), "cyan", no_wrap=True)


def excerpt(value: str, length: int = 200, style: str = "") -> Text:
    words = " ".join(value[: length * 2].split())
    return text(words if len(words) <= length else words[: length - 1] + "…", style)


def moment(value: datetime) -> Text:
    return Text(f"{value.astimezone():%Y-%m-%d %H:%M}", "dim", no_wrap=True)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def console(stderr: bool = False) -> Console:
    """Lines are wrapped only for a terminal, so that a pipe gets one for each row."""
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else _UNWRAPPED
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def say(*parts: Cell) -> None:
    """Prints one line, wrapped between words."""
    _write_wrapped(console(), line(*parts))


def say_command(command: str, before: str = "") -> None:
    """Only the terminal may wrap a command, so that it pastes as one line."""
    write(console(), line(text(before, "dim"), text(command, "green")))


def warn(label: str, message: str, style: str = "yellow") -> None:
    """Prints to stderr. Only the first line is wrapped: the others hold commands and ids to copy."""
    out, (first, *others) = console(stderr=True), message.split("\n")
    _write_wrapped(out, line(text(f"{label}: ", f"bold {style}"), first))
    for other in others:
        write(out, text(other))


def working(label: str) -> AbstractContextManager[object]:
    """A spinner, where someone watches."""
    return console(stderr=True).status(label) if sys.stderr.isatty() else nullcontext()


def heading(title: str) -> None:
    say()
    say(text(title, "bold"))


def suggest(*steps: tuple[str, str]) -> None:
    """Prints what to run next, each as (purpose, command)."""
    if steps:
        say()
    width = max((len(purpose) for purpose, _ in steps), default=0) + 2
    stacked = any(width + len(command) > console().width for _, command in steps)
    for purpose, command in steps:
        if stacked:
            say(text(f"{purpose}:", "dim"))
        say_command(command, "  " if stacked else f"{purpose}:".ljust(width))


def cell_text(value: Cell) -> Text:
    if isinstance(value, int):
        return Text(f"{value:,}", no_wrap=True)
    return value if isinstance(value, Text) else text(value or "")


def _write_wrapped(out: Console, content: Text) -> None:
    lines = content.wrap(out, max(out.width, ROOMY)) if out.file.isatty() else [content]
    write(out, Text("\n").join(lines))


def write(out: Console, content: Text) -> None:
    # Written here, because the console would meet a closed pipe by exiting as if the command had failed.
    with out.capture() as captured:
        out.print(content, soft_wrap=True)
    out.file.write(captured.get().encode(out.encoding, "backslashreplace").decode(out.encoding))
