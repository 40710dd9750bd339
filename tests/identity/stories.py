"""Tiny memories, written briefly."""

from itertools import count

from neo4j_er.cleaning import Cleaner
from neo4j_er.config import Config
from neo4j_er.documents import parse_document
from neo4j_er.identity.clustering import cluster
from neo4j_er.identity.decisions import Subject, pair_of
from neo4j_er.identity.matcher import Matcher

CONFIG = Config()
MATCHER = Matcher(CONFIG)
_sources, _ids = count(), count()


def thing(name, type="Organization", **fields):
    return {"name": name, "type": type, **fields}


def person(name, **fields):
    return thing(name, "Person", **fields)


def read(*mentions, **related):
    """One document's readings. Each keyword is a predicate from the first mention to one more."""
    everyone = [*mentions, *related.values()]
    document = {
        "source": f"d{next(_sources)}",
        "mentions": [{"id": str(index), **mention} for index, mention in enumerate(everyone)],
        "relations": [
            {"subject": "0", "predicate": predicate.replace("_", " "), "object": str(index)}
            for index, predicate in enumerate(related, len(mentions))
        ],
    }
    return Cleaner(CONFIG).clean(parse_document(document, "test"), 0).readings


def profile(*mentions, **related):
    return MATCHER.profile(read(*mentions, **related)[0], None)


def new_id():
    return f"e{next(_ids):08}"


def place(readings, pool, matcher=MATCHER):
    return matcher.place([Subject(x, matcher.profile(x, None)) for x in readings], pool, new_id)


def outcomes(documents, a, b, matcher=MATCHER, encoder=None):
    """What becomes of two readings, with the documents given one at a time, forwards and backwards."""
    found = set()
    for order in (documents, documents[::-1]):
        clusters = cluster(order, matcher, encoder, batch=1)
        entity = {id(x): entity for entity, members in clusters.members.items() for x in members}
        pair = pair_of(entity[id(a)], entity[id(b)])
        found.add("joined" if pair[0] == pair[1] else "queued" if pair in clusters.pending else "apart")
    return found
