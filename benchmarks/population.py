"""An invented world. Each thing is a pure function of a seed, its type and its rank, so none is kept."""

from functools import lru_cache
from hashlib import blake2b
from struct import Struct
from typing import NamedTuple

# How many there are of each type. A million mentions meet only a small part of them.
SIZES = {"Person": 20_000_000, "Organization": 2_000_000, "Location": 200_000, "Product": 2_000_000}
LINKS = {
    "Person": (("works at", "Organization"), ("lives in", "Location"), ("works with", "Person")),
    "Organization": (("based in", "Location"), ("partners with", "Organization")),
    "Location": (),
    "Product": (("made by", "Organization"),),
}


def listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


# After a given name stands its nickname, if it has one.
_GIVEN = listed(
    """Michael Mike, Maria, Robert Bob, Elizabeth Liz, Wei, William Bill, Fatima, Katherine Kate, James Jim,
    Ana, Daniel Dan, Jennifer Jenny, Mohammed, Thomas Tom, Priya, Margaret Maggie, Christopher Chris, Yuki,
    Rebecca Becky, Joseph Joe, Olga, Nicholas Nick, Susan Sue, Carlos, Benjamin Ben, Amara, Samuel Sam,
    Patricia Pat, Ivan, Andrew Andy, Ingrid, Victoria Vicky, Ahmed, Edward Ed, Mei, Deborah Debbie"""
)
_SURNAMES = listed(
    """Smith, Wang, Garcia, Kim, Singh, Johnson, Müller, Nguyen, Silva, Brown, Chen, Khan, Ivanov, Rossi,
    Sato, Martin, Lopez, Patel, Jones, Novak, Hansen, Okafor, Cohen, Yilmaz, Dubois, Kowalski, O'Brien"""
)
_TRADES = listed(
    """Systems, Logistics, Foods, Energy, Capital, Robotics, Media, Pharma, Motors, Textiles, Shipping, Labs,
    Insurance, Software, Mining, Aviation, Optics, Construction, Analytics, Farms, Steel, Telecom"""
)
_LEGAL_FORMS = listed("Inc., Ltd, GmbH, LLC, Corp., S.A., PLC, AB")
_ROLES = {
    "Person": listed("Engineer, Lawyer, Analyst, Researcher, Director, Journalist, Designer, Consultant"),
    "Organization": listed("Supplier, Family firm, Start-up, Listed company, Contractor, Wholesaler"),
    "Location": listed("Town, Port, City, District, Village"),
    "Product": listed("Device, Service, Toolkit, Machine, Application"),
}
_TOPICS = listed(
    """battery recycling, crop insurance, harbour dredging, vaccine trials, rail freight, tax reform,
    speech recognition, wind farms, flood defences, chip design, coffee exports, rural broadband,
    pension funds, water treatment, social housing, satellite imaging, fraud detection, cold storage,
    school meals, air quality, steel tariffs, gene therapy, museum lighting, forest fires, data privacy,
    hearing aids, deep drilling, film restoration, fish farming, road safety, organic cotton, heat pumps"""
)
_SYLLABLES = [
    onset + vowel
    for onset in listed("b, br, c, ch, d, f, g, gr, h, j, k, l, m, n, p, r, s, sh, st, t, tr, v, w, z")
    for vowel in listed("a, e, i, o, u, ar, el, in, or")
]
_ENDINGS = listed("n, s, l, ra, ni, ko, ton, vik, der, man, ski, va, no, tti, berg, ley, dez, ma, rd, x")
_WORDS = len(_SYLLABLES) ** 2 * len(_ENDINGS)
_STRIDE = 611_953  # A prime, so that stepping by it visits every word once.
_NAMESAKES = 0.02
_DRAWS = Struct("<12I")


class Thing(NamedTuple):
    id: str
    type: str
    name: str
    variants: tuple[str, ...]
    surname: str | None
    topic: str
    description: str
    properties: dict[str, str]
    links: tuple[tuple[str, str, int], ...]  # a predicate, and the other end's type and rank


def zipf(draw: float, size: int, flat: int = 1) -> int:
    """A rank below `size` from a uniform draw. Rank r is as likely as 1 / (r + flat)."""
    return int(flat * (1 + size / flat) ** draw) - flat


def word(rank: int) -> str:
    rest, ending = divmod((rank + 1) * _STRIDE % _WORDS, len(_ENDINGS))
    first, second = divmod(rest, len(_SYLLABLES))
    return (_SYLLABLES[first] + _SYLLABLES[second] + _ENDINGS[ending]).capitalize()


@lru_cache(2**14)
def thing(seed: int, type: str, rank: int) -> Thing:
    draws = _draws(seed, type, rank)
    # Besides the names that clash by chance, some things take the name of a better known one.
    naming = _draws(seed, type, rank // 50) if draws[3] < _NAMESAKES else draws
    name, variants, surname = _NAMERS[type](naming[0], naming[1], naming[2])
    topic = _pick(_TOPICS, draws[4])
    year = 1940 + int(draws[6] * 60)
    return Thing(
        f"{type}/{rank}",
        type,
        name,
        variants,
        surname,
        topic,
        f"{_pick(_ROLES[type], draws[5])} known for {topic}",
        {_YEAR_OF[type]: str(year)},
        tuple([(p, to, zipf(draws[7 + i], SIZES[to], 2)) for i, (p, to) in enumerate(LINKS[type])]),
    )


def _draws(seed: int, type: str, rank: int) -> list[float]:
    digest = blake2b(f"{seed}/{type}/{rank}".encode(), digest_size=_DRAWS.size).digest()
    return [number / 2**32 for number in _DRAWS.unpack(digest)]


def _pick(choices: list[str], draw: float) -> str:
    return choices[int(draw * len(choices))]


Names = tuple[str, tuple[str, ...], str | None]  # the name, its variants, and a person's surname


def _person(a: float, b: float, c: float) -> Names:
    first, last = zipf(a, 5_000, 5), zipf(b, 400_000, 20)
    given, *nicknames = _GIVEN[first].split() if first < len(_GIVEN) else [word(first + 900_000)]
    surname = _SURNAMES[last] if last < len(_SURNAMES) else word(last)
    middle = chr(ord("A") + int(c * 26))
    forms = (f"{given[0]}.", f"{given} {middle}.", *nicknames)
    return f"{given} {surname}", (*[f"{form} {surname}" for form in forms], f"{surname}, {given}"), surname


def _organization(a: float, b: float, c: float) -> Names:
    name, form = f"{word(400_000 + zipf(a, 200_000, 200))} {_pick(_TRADES, b)}", _pick(_LEGAL_FORMS, c)
    return name, (f"{name} {form}", f"{name}, {form}", f"{name} {form.replace('.', '')}"), None


def _location(a: float, b: float, c: float) -> Names:
    name = word(600_000 + zipf(a, 200_000, 5_000))
    name = f"{_pick(['Port', 'New', 'San', 'East'], c)} {name}" if b < 0.2 else name
    return name, (name.upper(),), None


def _product(a: float, b: float, c: float) -> Names:
    line, series, number = word(800_000 + zipf(a, 100_000, 200)), _pick(["X", "S", "GT"], b), zipf(c, 900) + 1
    return f"{line} {series}{number}", (f"{line} {series}-{number}", f"{line} {series} {number}"), None


_NAMERS = {"Person": _person, "Organization": _organization, "Location": _location, "Product": _product}
_YEAR_OF = {"Person": "birth_year", "Organization": "founded", "Location": "founded", "Product": "year"}
