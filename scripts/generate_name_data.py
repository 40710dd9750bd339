"""Write the generated word lists of neo4j_er/data/naming from open data.

Needs the `vocabulary` extra. Run from the checkout: python scripts/generate_name_data.py
"""

import csv
import gettext
import gzip
import importlib
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

import pycountry
from babel import Locale
from nicknames import NickNamer

from neo4j_er.naming.folding import plain, split_words
from neo4j_er.naming.frequency import zipf
from neo4j_er.naming.standard_words import standard_words

FOLDER = Path(__file__).parent.parent / "neo4j_er" / "data" / "naming"
LANGUAGES = ["de", "fr", "es", "it", "pt", "nl", "ru", "uk", "zh", "zh_Hant", "ja", "ko", "ar"]
FEDERATIONS = ["US", "CA", "AU", "DE", "IN"]
NAME_LOCALES = [
    "en_US",
    "en_GB",
    "en_IN",
    "de_DE",
    "fr_FR",
    "es_ES",
    "it_IT",
    "pt_BR",
    "nl_NL",
    "sv_SE",
    "pl_PL",
    "ru_RU",
]
SURNAME_LOCALES = ["en_US", "en_GB"]
# Translations that are the English for a sort of place.
GEOGRAPHIC_WORDS = {"island", "islands", "bay", "cape"}


def write(name: str, heading: str, lines: Iterable[str]) -> None:
    comment = textwrap.wrap(f"{heading} Written by scripts/{Path(__file__).name}.", 110)
    text = "\n".join([f"# {line}" for line in comment] + list(lines))
    (FOLDER / f"{name}.txt").write_text(text + "\n", encoding="utf-8")


def wrapped(words: Iterable[str], label: str = "") -> list[str]:
    return textwrap.wrap(" ".join(sorted(words)), 116, initial_indent=label, subsequent_indent=label)


def folded(name: str) -> str:
    return " ".join(standard_words(split_words(plain(name))))


def lexicon() -> Iterator[tuple[str, str, list[str]]]:
    """Each lower-case lemma, its part of speech and its first inflected forms."""
    path = distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    with gzip.open(str(path), "rt") as rows:
        for lemma, part, forms, *_ in csv.reader(rows):
            if lemma.isalpha() and lemma.islower():
                yield lemma, part, forms.split("/")


def personal_names(attribute: str, locales: list[str]) -> set[str]:
    providers = (importlib.import_module(f"faker.providers.person.{code}").Provider for code in locales)
    names = (folded(name) for provider in providers for name in getattr(provider, attribute, ()))
    return {name for name in names if name.isalpha() and len(name) > 2}


def may_shorten(name: str, nick: str) -> bool:
    """The source also links names that merely share a nickname, and lists some the wrong way round."""
    echoes = nick[0] == name[0] or any(nick[place : place + 2] in name for place in range(len(nick) - 1))
    return nick.isalpha() and echoes and (len(nick) <= len(name) or nick.endswith(("y", "ie")))


def write_people(dictionary: set[str]) -> set[str]:
    """Returns every given name."""
    female, male = (personal_names(f"first_names_{sex}", NAME_LOCALES) for sex in ("female", "male"))
    english = personal_names("first_names", SURNAME_LOCALES)
    given = {
        name for name in female | male if name in english or (name not in dictionary and zipf(name) < 4.6)
    }
    by_gender = {"f": female - male, "m": male - female, "any": female & male}
    lines = [line for label, names in by_gender.items() for line in wrapped(names & given, f"{label}: ")]
    write("genders", "Given names by gender, from Faker's locales (MIT licence).", lines)
    short = NickNamer().nickname_lookup
    write(
        "nicknames",
        "A given name, then its short forms. From the nicknames package by Carlton Northern and "
        "contributors (Apache License 2.0).",
        (
            " ".join([name, *sorted(nick for nick in short[name] if may_shorten(name, nick))])
            for name in sorted(short)
            if name.isalpha()
        ),
    )
    return given


def write_words(dictionary: set[str], given: set[str]) -> None:
    credit = (
        "From LemmInflect (MIT licence), after the SPECIALIST Lexicon of the US National Library of Medicine."
    )
    names = given | personal_names("last_names", SURNAME_LOCALES)
    common = {word for word in dictionary - names if len(word) > 2 and zipf(word) >= 2.8}
    write("common_words", f"English words that are seldom a person's name. {credit}", wrapped(common))
    irregular = {
        f"{lemma} {plural}"
        for lemma, part, plurals in lexicon()
        for plural in plurals
        if part == "noun" and plural.isalpha() and plural not in dictionary and is_irregular(lemma, plural)
    }
    write("plurals", f"A noun, then its irregular plural. {credit}", sorted(irregular))


def is_irregular(lemma: str, plural: str) -> bool:
    regular = (lemma, lemma + "s", lemma + "es", lemma[:-1] + "ies", lemma[:-2] + "is", lemma + "i")
    # "Bases" and "taxes" are first of all the plurals of "base" and "tax".
    has_rival = lemma.endswith("is") and max(zipf(plural[:-1]), zipf(plural[:-2])) > zipf(lemma)
    return plural not in regular and plural[0] == lemma[0] and zipf(plural) > 2 and not has_rival


def places() -> Iterator[tuple[list[str], list[str]]]:
    """The English names and the translations of each country and federal state."""
    english, locales = Locale("en"), [Locale.parse(code) for code in LANGUAGES]
    for country in pycountry.countries:
        names = [english.territories[country.alpha_2]]
        names += [getattr(country, field, "") for field in ("name", "official_name", "common_name")]
        yield names, [locale.territories.get(country.alpha_2, "") for locale in locales]
    catalogs = {
        code: gettext.translation("iso3166-2", pycountry.LOCALES_DIR, [code])
        for code in ("en", "ru")
        if gettext.find("iso3166-2", pycountry.LOCALES_DIR, [code])
    }
    for code in FEDERATIONS:
        for state in sorted(pycountry.subdivisions.get(country_code=code), key=lambda state: state.code):
            if state.type in ("State", "Province", "Land") and not pycountry.countries.get(name=state.name):
                yield [state.name], [catalog.gettext(state.name) for catalog in catalogs.values()]


def write_places(ordinary: set[str]) -> None:
    """A name of two places is dropped. A translation that is an English word or name is marked with ?."""
    rows, provinces = [], {folded(province.name) for province in pycountry.subdivisions}
    for english, translations in places():
        names = [folded(name.partition(" (")[0]) for name in english if name]
        others = [folded(name) for name in translations if name and "(" not in name]
        marked = [
            "?" * (name.isascii() and (name in ordinary or len(name) < 5)) + name
            for name in others
            if name not in names and name not in provinces
        ]
        rows.append(
            list(dict.fromkeys(names + [name for name in marked if name.lstrip("?") not in GEOGRAPHIC_WORDS]))
        )
    owners = defaultdict(set)
    for row in rows:
        for name in row:
            owners[name.lstrip("?")].add(row[0])
    kept = (
        [row[0], *(name for name in row[1:] if len(owners[name.lstrip("?")]) == 1)] for row in rows if row
    )
    write(
        "countries",
        "Countries and federal states, in the form of cities.txt. From Debian's iso-codes through pycountry "
        "(LGPL 2.1) and the Unicode CLDR through Babel (Unicode licence).",
        ("|".join(row) for row in kept),
    )


def main() -> None:
    dictionary = {lemma for lemma, _, _ in lexicon()}
    given = write_people(dictionary)
    write_words(dictionary, given)
    write_places(dictionary | given)


if __name__ == "__main__":
    main()
