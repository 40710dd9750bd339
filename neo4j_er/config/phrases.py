"""The grammar of a predicate: what only its spelling and tense add is taken away.

Where a phrase could be passive or a noun it stays as written, because two types for one fact do less
harm than one type for two.
"""

import hashlib
import re
import tomllib
import unicodedata
from functools import cache
from typing import NamedTuple

from neo4j_er.config.files import DATA

Words = tuple[str, ...]

_OURS = frozenset({"EXTRACTED_FROM", "MENTIONED_IN", "ASSERTS", "SAME_AS", "MERGED_INTO"})
_MAX_TYPE = 100
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[A-Z]{2})(?=[A-Z][a-z]\b)")
_CONTRACTIONS = {"won't": "will not", "can't": "can not", "cannot": "can not", "n't": " not"}
_CONTRACTION = re.compile("|".join(_CONTRACTIONS))


class _Verb(NamedTuple):
    base: str
    present: str
    form: str  # base, present, past, participle or gerund; a past that is also the participle counts as that


def words_of(text: str) -> Words:
    """Never empty: a text of symbols gives their Unicode names."""
    text = _HUMP.sub(" ", unicodedata.normalize("NFKC", text)).casefold().replace("’", "'")
    text = _CONTRACTION.sub(lambda found: _CONTRACTIONS[found[0]], text).replace("'", "")
    words = spaced(text).split() or spaced(" ".join(unicodedata.name(c, "") for c in text.strip())).split()
    return tuple(word.casefold() for word in words) or ("related", "to")


def spaced(text: str) -> str:
    """The text with a space for all but its letters, marks and digits."""
    if text.isascii():
        return re.sub(r"[\W_]", " ", text)
    return "".join(character if unicodedata.category(character)[0] in "LMN" else " " for character in text)


def type_name(words: Words) -> str:
    name = "_".join(words).upper()
    if len(name) > _MAX_TYPE:
        digest = hashlib.blake2b(name.encode(), digest_size=4).hexdigest().upper()
        return f"{name[: _MAX_TYPE - 1 - len(digest)].rstrip('_')}_{digest}"
    return f"STATED_{name}" if name in _OURS or name.startswith("ER_") else name


def read_phrase(predicate: str) -> tuple[Words, Words]:
    """Its modifiers (not, never, former), and the rest in the present tense."""
    grammar = _grammar()
    words = words_of(predicate)
    words = (*(word for word in words[:-1] if word not in grammar["article"]), words[-1])
    modifiers: list[str] = []
    auxiliary = ""
    while len(words) > 1:
        if words[:2] == ("no", "longer") and len(words) > 2:
            modifiers.append("former")
            words = words[1:]
        elif role := next((role for role in ("not", "never", "former") if words[0] in grammar[role]), None):
            modifiers.append(role)
        elif found := _auxiliary(words):
            auxiliary = found
        elif words[0] not in grammar["filler"]:
            break
        words = words[1:]
    return tuple(modifiers), _in_the_present(words, auxiliary)


def _auxiliary(words: Words) -> str | None:
    grammar = _grammar()
    if words[0] in grammar["be"]:
        return "be"
    skipped = grammar["not"] | grammar["never"] | grammar["former"] | grammar["filler"]
    rest = [word for word in words[1:] if word not in skipped]
    verb = _verbs().get(rest[0]) if rest else None
    if rest and words[0] in grammar["do"] and (words[1] in skipped or (verb and verb.form == "base")):
        return "do"
    if rest and words[0] in grammar["have"]:
        perfect = verb and verb.form == "participle" and verb.base != rest[0]
        if rest[0] in ("been", "had") or (perfect and (len(rest) == 1 or rest[-1] in grammar["preposition"])):
            return "have"
    return None


def _in_the_present(words: Words, auxiliary: str) -> Words:
    grammar = _grammar()
    first, rest = words[0], words[1:]
    for irregular, present in (("be", "is"), ("have", "has"), ("do", "does")):
        if first in grammar[irregular] and (auxiliary != "be" or first in grammar["be"]):
            return (present, *rest)
    verb = _verbs().get(first)
    present_tense = (verb.present, *rest) if verb else words
    if auxiliary in ("do", "have") or (verb and _is_active(verb, words)):
        passive = auxiliary == "be" and verb and verb.form != "gerund"
        return ("is", *words) if passive else present_tense
    needs_is = first in grammar["preposition"] or first in grammar["article"] or first in ("of", "not")
    return ("is", *words) if auxiliary == "be" and needs_is else words


def _is_active(verb: _Verb, words: Words) -> bool:
    grammar = _grammar()
    if verb.form in ("present", "past"):
        return True
    if len(words) == 1:
        return words[0] not in grammar["noun"] and words[0] + "*" not in _verbs()
    if f"{verb.base} {words[1]}" in grammar["intransitive"]:
        return True
    if verb.form == "participle" and (words[1] in grammar["preposition"] or words[-1] == "by"):
        return False
    is_noun = words[0] in grammar["noun"] or words[0] + "*" in _verbs()
    return not is_noun and not grammar["preposition"].isdisjoint((words[1], words[-1]))


@cache
def _grammar() -> dict[str, frozenset[str]]:
    tables = tomllib.loads((DATA / "predicates" / "grammar.toml").read_text("utf-8"))
    pairs = (f"{verb} {word}" for word, verbs in tables.pop("intransitive").items() for verb in verbs.split())
    return {name: frozenset(words.split()) for name, words in tables.items()} | {
        "intransitive": frozenset(pairs)
    }


@cache
def _verbs() -> dict[str, _Verb]:
    """Every form of every verb; a base that is mostly a noun also stands here with its star."""
    verbs: dict[str, _Verb] = {}
    for line in (DATA / "predicates" / "verbs.txt").read_text("utf-8").splitlines():
        if line[0] != "#":
            marked, present, past, participle, gerund = line.split()
            base, third = marked.rstrip("*"), present.partition("/")[0]
            columns = zip(_FORMS, (participle, past, gerund, present, f"{base}/{marked}"), strict=True)
            for form, spellings in columns:
                for spelling in spellings.split("/"):
                    # The file has the commonest verb first, so "found" is of "find".
                    if spelling not in verbs:
                        verbs[spelling] = _Verb(base, third, form)
    return verbs


_FORMS = ("participle", "past", "gerund", "present", "base")
