"""The word lists in data/naming. A line that starts with # is a comment."""

from pathlib import Path

_FOLDER = Path(__file__).parent.parent / "data" / "naming"


def lines(name: str) -> list[str]:
    text = (_FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and line[0] != "#"]


def word_set(name: str) -> frozenset[str]:
    """Every word of a file."""
    return frozenset(" ".join(lines(name)).split())


def sections(name: str) -> dict[str, frozenset[str]]:
    """The words under each label, from lines of the form `label: word word`."""
    found: dict[str, set[str]] = {}
    for line in lines(name):
        label, _, words = line.partition(":")
        found.setdefault(label, set()).update(words.split())
    return {label: frozenset(words) for label, words in found.items()}


def groups(name: str) -> list[list[str]]:
    """Groups of words, parted by commas or line ends."""
    return [group.split() for line in lines(name) for group in line.split(",") if group.strip()]


def standard_forms(name: str) -> dict[str, str]:
    """Each later word of a group, mapped to the group's first."""
    return {word: group[0] for group in groups(name) for word in group[1:]}


def fellows(name: str) -> dict[str, frozenset[str]]:
    """For each word, the words that it shares a group with, itself included."""
    found: dict[str, set[str]] = {}
    for group in groups(name):
        for word in group:
            found.setdefault(word, set()).update(group)
    return {word: frozenset(others) for word, others in found.items()}


WORDS = sections("words")
FUNCTION_WORDS = WORDS["function"]
ABBREVIATIONS = fellows("abbreviations")
