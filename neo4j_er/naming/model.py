"""A parsed name, and how two of them compare."""

from typing import Literal

from msgspec import Struct

Kind = Literal["person", "organization", "location", "other", "unknown"]
Relation = Literal[
    "equal",
    "known_alias",
    "reordered",
    "middle_name",  # equal first and last names; one side has more between them
    "inflection",
    "transliteration",
    "abbreviation",
    "nickname",
    "typo",
    "initials",
    "acronym",
    "same_head",  # affiliations or addresses with one main part
    "contained",
    "overlap",
    "unlike",
]
Pair = tuple[str, str, float]


class Name(Struct, frozen=True, gc=False):
    """A name as `parse_name` read it."""

    text: str
    kind: Kind
    key: str
    """The normal form: equal keys mean the same name. Never empty."""
    tokens: tuple[str, ...]
    """The significant words, normalised, in order. Never empty."""
    words: tuple[str, ...]
    """The tokens with the function words between them."""
    rarity: float
    """How surprising the name is a priori: the sum of its tokens' rarities, at most 20."""
    is_full: bool
    """False for a lone given name, surname or title, and for initials with a surname."""
    index_keys: tuple[str, ...] = ()
    """The blocking keys that an entity of this name is filed under."""
    search_keys: tuple[str, ...] = ()
    """The blocking keys to look under, the most selective first."""
    is_acronym: bool = False
    is_personal: bool = False
    """Read as a person's name, by its kind or, if that is unknown, by its looks."""
    is_opaque: bool = False
    """An address, path or machine-made id, in which every character counts."""
    other_key: str = ""
    """The key with umlauts spelt out (ü as ue), if it has any."""
    initials: tuple[str, ...] = ()
    """The acronyms that the name would have."""
    stated_acronym: str = ""
    """The ABBR of "Name (ABBR)"."""
    clipped: tuple[str, ...] = ()
    """The tokens cut short with a full stop, as in "J. Biol. Chem."."""
    titles: tuple[str, ...] = ()
    gender: str = ""
    """"f" or "m", where a title says so."""
    generation: str = ""
    """"jr" or "sr"."""
    legal_form: str = ""
    known_as: Literal["", "place", "body"] = ""
    """The table of well-known names that gave the key, if any did."""
    segments: tuple[str, ...] = ()
    """The comma-separated parts of an affiliation or address, as written."""
    head: str = ""
    """The segment most likely to name the thing itself."""
    locality: tuple[str, ...] = ()
    """The words of the first town or campus named after the head."""


class NameMatch(Struct, frozen=True, gc=False):
    """How two names compare. Swapping them swaps left and right and changes nothing else."""

    relation: Relation
    similarity: float
    """From 0 to 1: token by token, weighted by a-priori rarity."""
    pairs: tuple[Pair, ...] = ()
    """Left token, right token and their similarity. Words that match as one are joined by a space."""
    left_only: tuple[str, ...] = ()
    right_only: tuple[str, ...] = ()
    conflict: str | None = None
    """A veto: number, version, generation, letter, middle_initial, gender, symbol, qualifier, opaque_id
    or place."""
    near_twin: str | None = None
    """Why names this alike often belong to two things, so that likeness alone must not join them.

    On one side only: number, letter, symbol, qualifier, generation, middle_initial, place, possessive.
    On both: gendered_name, given_name, surname, title, real_words, short_word, different_word,
    function_word, word_order, locality.
    """
