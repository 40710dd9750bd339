"""From text to lower-case words, losing only what never tells two names apart."""

import re
import unicodedata

from anyascii import anyascii

from neo4j_er.naming.frequency import is_real_word

_SPECIAL = (
    dict.fromkeys("’‘ʼʻʹ`´′", "'")
    | dict.fromkeys("‐‑‒–—―−⁻", "-")
    | dict.fromkeys("™®©℠№", " ")
    | {"ё": "е", "Ё": "Е", "ς": "σ", "♯": "#", "、": ",", "،": ",", "ـ": ""}
)
_MARKS = re.compile("[™®©℠№´]")
_LETTER = r"[a-z\x80-\U0010ffff]"
_SIGNS = "$€£¥₹%"
_WORD = re.compile(
    rf"""[{_SIGNS}]
    | (?:(?<![^ (])-)?\d+(?:\.\d+)*(?:(?:st|nd|rd|th|-?(?:й|я|е|го|ой|ый|ая|м|ом))(?!{_LETTER}))?
    | [a-z]+ | [^\x00-\x7f{_SIGNS}]+
    | (?<=[^ +])\++ | (?<=[a-z])\#(?!\d) | (?<=^[a-z])\* | (?<=\()-(?=\)) | &
    | (?:(?<=\d)|(?<=\b[a-z])|(?<=\b[a-z]{{2}}))-(?=$|[ /)])(?!\ and|\ or)""",
    re.VERBOSE,
)
# In a person's name a digit among letters is a slip of the finger, not a number.
_PERSONAL_WORD = re.compile(r"[a-z0-9\x80-\U0010ffff]+|&")
_CAMEL = re.compile(r"(?<![a-z])[A-Z]?[a-z]{2,}(?:[A-Z][a-z]{2,})+[A-Z]?")
_HUMP = re.compile(r"(?<=[a-z]{3})(?=[A-Z])")
_DOTTED = re.compile(rf"(?<!{_LETTER})(?:{_LETTER}\.){{1,}}{_LETTER}(?!{_LETTER})")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_POSSESSIVE = re.compile(r"'s\b")
_LONE_GREEK = re.compile(r"-?(?<![α-ω])([α-ω])(?![α-ω])")
_UMLAUTS = str.maketrans(
    {
        "ä": "ae",
        "ö": "oe",
        "ü": "ue",
        "Ä": "Ae",
        "Ö": "Oe",
        "Ü": "Ue",
        "å": "aa",
        "Å": "Aa",
        "ø": "oe",
        "Ø": "Oe",
    }
)


def _plain(character: str) -> str:
    if character.isascii() or character in _SIGNS:
        return character
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category == "Cf" or name.startswith(("COMBINING", "VARIATION")):
        return ""
    if category[0] not in "LMN":
        return " "
    if name.startswith("LATIN"):
        return anyascii(character)
    return unicodedata.normalize("NFD", character)[0] if name.startswith("GREEK") else character


class _PlainCharacters(dict[int, str]):
    """A translation table filled on demand; the size of Unicode bounds it."""

    def __missing__(self, code: int) -> str:
        self[code] = _SPECIAL[chr(code)] if chr(code) in _SPECIAL else _plain(chr(code))
        return self[code]


_PLAIN = _PlainCharacters()


def plain(text: str) -> str:
    """The text without width, decoration, and Latin and Greek accents. Case and ASCII punctuation stay."""
    if text.isascii():
        return text.strip()
    text = _MARKS.sub(lambda mark: _SPECIAL[mark[0]], text)
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).strip()


def spell_umlauts(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_UMLAUTS)


def split_words(text: str) -> list[str]:
    """The words, numbers and meaningful symbols of a plain text."""
    text = _CAMEL.sub(_split_humps, text).casefold()
    if "." in text:
        text = _DOTTED.sub(lambda letters: letters[0].replace(".", ""), text)
    if "," in text:
        text = _THOUSANDS.sub("", text)
    if not text.isascii():
        text = _LONE_GREEK.sub(_greek_letter_name, text)
    return _WORD.findall(text.replace("'", ""))


def split_personal_words(text: str) -> list[str]:
    """The words of a person's plain name; initials stay apart."""
    text = text.casefold()
    if "'" in text:
        text = _POSSESSIVE.sub("", text).replace("'", "")
    return _PERSONAL_WORD.findall(text)


def _split_humps(word: re.Match[str]) -> str:
    return word[0] if is_real_word(word[0].lower()) else _HUMP.sub(" ", word[0])


def _greek_letter_name(letter: re.Match[str]) -> str:
    return f" {unicodedata.name(letter[1]).split()[-1].lower().replace('lamda', 'lambda')} "


def joined(words: list[str]) -> str:
    """A key, in which spaces count only between numbers ("3 1") and before a last letter ("Plan T")."""
    key = words[0]
    for word in words[1:]:
        if word != "and":
            key += " " + word if word[0].isdigit() and key[-1].isdigit() else word
    if len(words) > 1 and len(words[-1]) == 1 and len(words[-2]) > 3 and "a" <= words[-1] <= "z":
        return f"{key[:-1]} {key[-1]}"
    return key
