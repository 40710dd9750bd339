"""Which token of one name answers to which of the other."""

from dataclasses import dataclass

from neo4j_er.naming.acronyms import shortens
from neo4j_er.naming.frequency import is_common_word
from neo4j_er.naming.likeness import Likeness, likeness
from neo4j_er.naming.model import Name, Pair, Relation

# Beyond this many comparisons the strings are prose, and only equal tokens are paired.
_MOST_COMPARISONS = 400
_LONGEST_RUN = 5


@dataclass(slots=True)
class Alignment:
    pairs: list[Pair]
    left: list[str]
    """The tokens of the left name that found no partner."""
    right: list[str]
    relations: list[Relation]
    """How each pair of unequal tokens is related."""
    near_twin: str | None = None

    def add(self, left: list[str], right: list[str], how: Likeness) -> None:
        for token in left:
            self.left.remove(token)
        for token in right:
            self.right.remove(token)
        self.pairs.append((" ".join(left), " ".join(right), how.similarity))
        self.relations.append(how.relation)
        self.near_twin = self.near_twin or how.near_twin


def align(a: Name, b: Name, personal: bool) -> Alignment:
    """Pair equal tokens, then runs of words with their compound or acronym, then the most alike."""
    found = Alignment([], [], list(b.tokens), [])
    for token in a.tokens:
        if token in found.right:
            found.right.remove(token)
            found.pairs.append((token, token, 1.0))
        else:
            found.left.append(token)
    if 0 < len(found.left) * len(found.right) <= _MOST_COMPARISONS:
        while len(found.left) > 1 and (run := _run(found.left, found.right, personal)):
            found.add(run[0], [run[1]], run[2])
        while len(found.right) > 1 and (run := _run(found.right, found.left, personal)):
            found.add([run[1]], run[0], run[2])
        _pair_alike(found, a.clipped + b.clipped, personal)
        if found.pairs and not personal and 0 < len(found.left) == len(found.right) < 3:
            _pair_capitals(found, a, b)
    return found


def _run(parts: list[str], wholes: list[str], personal: bool) -> tuple[list[str], str, Likeness] | None:
    for start, first in enumerate(parts[:-1]):
        for whole in wholes:
            if first[0] != whole[0] or not whole.isalpha():
                continue
            for end in range(start + 2, min(start + _LONGEST_RUN, len(parts)) + 1):
                run = parts[start:end]
                if "".join(run) == whole:
                    return run, whole, Likeness(1.0, "equal")
                if not personal and _is_coined_from(whole, run):
                    return run, whole, Likeness(0.8, "abbreviation")
    return None


def _is_coined_from(word: str, run: list[str]) -> bool:
    """By initials, or from the fronts of two words, as FedEx is."""
    if len(run) == len(word):
        return "".join([part[0] for part in run]) == word
    if len(run) > 2 or run[0][:3] != word[:3] or run[0].startswith(word) or word.startswith(run[0]):
        return False
    cuts = range(3, len(word) - 1)
    return not is_common_word(word) and any(
        run[0].startswith(word[:cut]) and run[1].startswith(word[cut:]) for cut in cuts
    )


def _clipping(left: str, right: str, clipped: tuple[str, ...]) -> Likeness | None:
    """A word with a full stop stands for any that starts alike and has its letters in order."""
    short, long = sorted((left, right), key=len)
    if short not in clipped or not shortens(short, long):
        return None
    return Likeness(0.9 if len(short) > 1 and long.startswith(short) else 0.7, "abbreviation")


def _pair_capitals(found: Alignment, a: Name, b: Name) -> None:
    """So, less surely, may a few capitals in a name that otherwise agrees: IL-2 and interleukin 2."""
    for left, right in list(zip(found.left, found.right, strict=True)):
        short, long, name = (left, right, a) if len(left) < len(right) else (right, left, b)
        is_short_form = (
            short.isalpha() and short.upper() in name.text and (short[1:] or short != name.tokens[-1])
        )
        if is_short_form and len(long) > 2 * len(short) + 1 and shortens(short, long):
            found.add([left], [right], Likeness(0.6, "abbreviation", "short_word"))


def _pair_alike(found: Alignment, clipped: tuple[str, ...], personal: bool) -> None:
    options = [
        (-how.similarity, left, right, how)
        for left in found.left
        for right in found.right
        if (how := (clipped and _clipping(left, right, clipped)) or likeness(left, right, personal))
    ]
    for _, left, right, how in sorted(options, key=lambda option: option[0]):
        if left in found.left and right in found.right:
            found.add([left], [right], how)
