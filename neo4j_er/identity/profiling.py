"""From a reading to the facts that it is matched on."""

from collections.abc import Iterable, Iterator

from neo4j_er.identity import marks
from neo4j_er.identity.domain import Domain, key_kind
from neo4j_er.identity.profile import (
    MOST_KEY_VALUES,
    MOST_MARKS,
    MOST_NAMES,
    MOST_NEIGHBOURS,
    MOST_ROWS,
    MOST_VALUES,
    Facts,
)
from neo4j_er.identity.sketches import Table, digest, lowest, mark, sample, sample_of_map
from neo4j_er.naming import is_descriptor, is_title
from neo4j_er.naming.identifiers import is_role_address, key_in_name, mail_domain, normalize_key
from neo4j_er.reading import Reading

ROLE_ADDRESS = "role address"
_NO_MARKS: frozenset[int] = frozenset()


def facts_of(reading: Reading, domain: Domain) -> Facts:
    letter = domain.letter(reading.type)
    keys = list(_keys(reading))
    values = list(marks.flattened(reading.properties)) if reading.properties else []
    links = [
        (link, marks.neighbour_block(domain.letter(link.type) + link.name))
        for link in reading.links
        if not domain.is_naming(link.predicate)
    ]
    described = _words(reading.description, reading.name)
    return Facts(
        names={letter + reading.name: 1},
        told=int(bool(reading.description or reading.context)),
        types=domain.specific(reading.type),
        aliases=_aliases(reading, letter, domain),
        keys=_table([(kind, "k:" + digest(f"{kind} {value}", 10)) for kind, value in keys], MOST_KEY_VALUES),
        domains=_mail_domains(keys) if keys else _NO_MARKS,
        properties=_table([pair for pair in values if pair[0] not in domain.fixed_properties]),
        fixed=_table([pair for pair in values if pair[0] in domain.fixed_properties]),
        neighbours=lowest(frozenset([block for _, block in links]), MOST_NEIGHBOURS),
        roles=lowest(frozenset([mark(link.predicate) + link.outgoing for link, _ in links]), MOST_ROWS),
        objects=_table(
            [
                (link.predicate, block)
                for link, block in links
                if (link.predicate, link.outgoing) in domain.one_valued_links
            ]
        ),
        neighbour_words=lowest(
            _NO_MARKS.union(*[marks.words_of(x.name) for x, _ in links if domain.letter(x.type) != "p"]),
            MOST_MARKS,
        ),
        cast=marks.cast_of(reading.cast) - {marks.cast_mark(reading.name)} if reading.cast else _NO_MARKS,
        sources=frozenset({mark(reading.source)}) if reading.source else _NO_MARKS,
        words=lowest(_words(reading.context, reading.name) | described, MOST_MARKS),
        described=described,
        described_by=_words(reading.description and marks.proper_nouns(reading.description), reading.name),
    )


def _words(text: str | None, name: str) -> frozenset[int]:
    return lowest(marks.words_of(text) - marks.words_of(name), MOST_MARKS) if text else _NO_MARKS


def _aliases(reading: Reading, letter: str, domain: Domain) -> frozenset[str]:
    stated = [link.name for link in reading.links if domain.is_naming(link.predicate)]
    names = [name for name in (*reading.aliases, *stated) if name.strip() and name != reading.name]
    return sample(
        frozenset([letter + n for n in names if not is_title(n) and not is_descriptor(n)]), MOST_NAMES
    )


def _keys(reading: Reading) -> Iterator[tuple[str, str]]:
    found = [key for name in (reading.name, *reading.aliases) if (key := key_in_name(name))]
    for kind, values in reading.keys.items():
        found += [(key_kind(kind), form) for value in values if (form := normalize_key(kind, value))]
    for kind, value in found:
        yield ROLE_ADDRESS if kind == "email" and is_role_address(value) else kind, value


def _mail_domains(keys: Iterable[tuple[str, str]]) -> frozenset[int]:
    domains = [mail_domain(value) for kind, value in keys if kind in ("email", ROLE_ADDRESS)]
    return lowest(frozenset([mark(domain) for domain in domains if domain]), MOST_VALUES)


def _table(pairs: list[tuple[str, str]], most_values: int = MOST_VALUES) -> Table:
    if not pairs:
        return {}
    found: dict[str, list[str]] = {}
    for name, value in pairs:
        found.setdefault(name, []).append(value)
    return sample_of_map(
        {name: sample(frozenset(all), most_values) for name, all in found.items()}, MOST_ROWS
    )
