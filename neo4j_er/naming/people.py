"""The parts of a person's name."""

import re

from neo4j_er.naming import acronyms
from neo4j_er.naming.folding import joined, split_personal_words
from neo4j_er.naming.frequency import COMMON_SURNAMES, is_common_word, is_syllabic, name_rarity
from neo4j_er.naming.given_names import formal_names, is_given_name
from neo4j_er.naming.model import Kind, Name
from neo4j_er.naming.numerals import ROMAN, is_number_word, with_digits
from neo4j_er.naming.plurals import singular
from neo4j_er.naming.titles import ALSO_NAMES, DEGREES, HONORIFICS, OFFICES, RANKS, ROLES, TITLES, gender_of
from neo4j_er.naming.vocabulary import FUNCTION_WORDS, WORDS, standard_forms
from neo4j_er.naming.well_known import look_up

_GENERATIONS = standard_forms("generations")
_IMPERSONAL = WORDS["impersonal"] | FUNCTION_WORDS - WORDS["particle"]
_ONLY_TITLES = TITLES - ALSO_NAMES
# An address in angle brackets, pronouns, or a Chinese, Japanese or Korean honorific.
_ASIDE = re.compile(
    r"(?<=\w) ?(?:<[^<>@]+@[^<>]+>|\((?:he|she|they)/\w+\)|さん|さま|ちゃん|様|氏|先生|女士|님|씨)$"
)
_JOINED_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")
_WITH_INITIAL = re.compile(r"(?:[^\W\d]{2,} )?(?:[^\W\d]\. ?){1,3}[^\W\d][\w'-]+")
_SUFFIXES = DEGREES | _GENERATIONS.keys() | {numeral for numeral in ROMAN if len(numeral) > 1} - {"li", "xi"}


def looks_personal(text: str, words: list[str]) -> bool:
    """Whether a name of unknown kind has a person's title, initials or given name, and no common noun."""
    if not 1 < len(words) < 7 or not "".join(words).isalpha():
        return False
    rest = words[_after_titles(words) :]
    while len(rest) > 1 and rest[-1] in _SUFFIXES:
        rest.pop()
    if any(map(_is_impersonal, rest[1:] if rest[0] in formal_names() else rest)):
        return False
    if words[0] in HONORIFICS or words[-1] in ("jr", "sr", "phd", "esq"):
        return True
    if len(rest) > 1 and not OFFICES.isdisjoint(words[1 : -len(rest)]):
        return True
    if len(rest) > 1 and "," in text:
        return text.count(",") == 1 and _is_given_part(text.partition(",")[2])
    return is_given_name(rest[0]) or ("." in text and bool(_WITH_INITIAL.fullmatch(text)))


def _is_impersonal(word: str) -> bool:
    return word in _IMPERSONAL or is_number_word(word) or is_common_word(singular(word))


def _is_given_part(text: str) -> bool:
    """ "Lee, Sam" and "Lee, S." have one after the comma; "Atlanta, Georgia" has not."""
    words = split_personal_words(text)
    if not words or look_up(words, "location", capitals=False):
        return False
    return words[0] in _SUFFIXES or len(words[0]) == 1 or (len(words[0]) > 2 and is_given_name(words[0]))


def read_person(text: str, kind: Kind, cleaned: str) -> Name | None:
    """The name in natural order, with titles, degrees and generation set apart. None if it has no word."""
    words, generation = _without_suffixes(_ordered_words(cleaned))
    if not words:
        return None
    start = _after_titles(words)
    titles = tuple(word for word in words[:start] if word in TITLES)
    words = with_digits(words[start:], cleaned, personal=True)
    words = ["and" if word == "&" else word for word in words if word != "the"] or words
    tokens = [word for word in words if word not in ("of", "and")] or words
    gender, is_full = gender_of(titles), _is_full(tokens)
    rank = next((title for title in titles if title in RANKS), gender)
    return Name(
        text,
        kind,
        # A title is all that tells Mr. Okoro from Mrs. Okoro, or King George from Prince George.
        " ".join(filter(None, (joined(words), generation, "" if is_full else rank))),
        tuple(tokens),
        tuple(words),
        name_rarity(tokens),
        is_full=is_full,
        is_acronym=len(cleaned) < 7 and cleaned.isupper() and acronyms.is_acronym(cleaned, tokens),
        is_personal=True,
        initials=acronyms.initials_of(words, tokens, "") if len(tokens) > 2 else (),
        titles=titles,
        gender=gender,
        generation=generation,
    )


def _is_full(tokens: list[str]) -> bool:
    if is_syllabic(tokens[0]):
        return len(tokens) > 1 or len(tokens[0]) > 1
    names = [
        token for token in tokens if (len(token) > 1 or token.isdigit()) and token not in WORDS["particle"]
    ]
    return len(names) > 1 and not TITLES.issuperset(names)


def _ordered_words(text: str) -> list[str]:
    text = _ASIDE.sub("", text)
    if not text.islower() and not text.isupper():
        text = _JOINED_INITIALS.sub(_part_initials, text)
    if "," in text:
        return _natural_order(text)
    words = split_personal_words(text)
    # "Okoro J" and "Thomas JA" are written as in a bibliography; "Anna K." and "Mehmed V" are not.
    if 1 < len(words) < 5 and len(words[0]) > 1 and all(len(w) == 1 and w.isalpha() for w in words[1:]):
        is_given = len(words) == 2 and (is_given_name(words[0]) or words[1] in ROMAN)
        if not is_given and words[0] not in TITLES and words[0] not in ROLES and not is_syllabic(words[1]):
            return words[1:] + words[:1]
    return words


def _without_suffixes(words: list[str]) -> tuple[list[str], str]:
    if len(words) > 2 and words[-2] == "the" and words[-1] in ("elder", "younger"):
        return words[:-2], "sr" if words[-1] == "elder" else "jr"
    generation = ""
    while len(words) > 1 and (words[-1] in _GENERATIONS or (words[-1] in DEGREES and len(words) > 2)):
        generation = _GENERATIONS.get(words.pop(), generation)
    return words, generation


def _part_initials(letters: re.Match[str]) -> str:
    """ "JK Rowling" and "Smith JA" have initials; "Wei LI", "DR Smith" and "Henry VII" have none."""
    word = letters[0].lower()
    is_word = word in _SUFFIXES or word in COMMON_SURNAMES or (word in TITLES and letters.start() == 0)
    has_vowel = len(word) > 2 and not set("aeiouy").isdisjoint(word[1:])
    return letters[0] if is_word or has_vowel else " ".join(word)


def _natural_order(text: str) -> list[str]:
    """ "Lee, Sam, Jr., PhD" as "sam lee jr". What follows "Sam Lee," and is no given name stays behind."""
    first, *others = (split_personal_words(part) for part in text.split(","))
    parts: list[list[str]] = []
    suffixes: list[str] = []
    for part in filter(None, others):
        if _is_suffix(part, len(first) + len(parts)):
            suffixes += [word for word in part if word[1:] and word not in DEGREES and word not in OFFICES]
        else:
            parts.append(part)
    if len(parts) != 1 or _is_apposition(parts[0]):
        return first + [word for part in parts for word in part] + suffixes
    for part in (first, parts[0]):
        if len(part) > 1 and part[-1] in _SUFFIXES:
            suffixes.append(part.pop())
    return parts[0] + first + suffixes


def _is_suffix(part: list[str], words_before: int) -> bool:
    letters = "".join(part)
    return letters in _GENERATIONS or (
        words_before > 1 and (letters in _SUFFIXES or _SUFFIXES.issuperset(part) or OFFICES.issuperset(part))
    )


def _is_apposition(part: list[str]) -> bool:
    return part[0][0].isdigit() or "of" in part or part[0] == "the" or TITLES.issuperset(part)


def _after_titles(words: list[str]) -> int:
    """Where the name proper starts. An office takes along what precedes it: "US President Ann Lee"."""
    start = next((place for place in range(1, len(words) - 2) if words[place] in OFFICES), 0)
    if start and (is_given_name(words[0]) or len(words[0]) == 1):
        start = 0
    while start < len(words) - 1 and (words[start] in TITLES or (start == 0 and words[0] == "the")):
        if words[start] in ALSO_NAMES and len(words) - start == 2:
            break
        start += 1
    # "Duke of York" and "Prime Minister" are nothing without their titles.
    return 0 if start and (words[start] == "of" or words[start] in _ONLY_TITLES) else start
