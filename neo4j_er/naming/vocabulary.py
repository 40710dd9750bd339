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


def memberships(name: str) -> dict[str, frozenset[int]]:
    """The groups that each word is in, by number."""
    found: dict[str, set[int]] = {}
    for number, group in enumerate(groups(name)):
        for word in group:
            found.setdefault(word, set()).add(number)
    return {word: frozenset(numbers) for word, numbers in found.items()}


WORDS = sections("words")
FUNCTION_WORDS = WORDS["function"]
