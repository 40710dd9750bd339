"""Short ways to write documents, and an embedder that needs no model."""

import re
import zlib

import numpy as np

from neo4j_er import Config

NO_VECTORS = Config(embedder={"backend": "none"})


def person(name, **fields):
    return {"name": name, "type": "Person", **fields}


def firm(name, **fields):
    return {"name": name, "type": "Organization", **fields}


def document(source, *mentions, relations=(), **fields):
    """The mentions get the ids m0, m1..., and a relation is (subject's place, predicate, object's place)."""
    return {
        "source": source,
        "mentions": [{"id": f"m{place}", **mention} for place, mention in enumerate(mentions)],
        "relations": [{"subject": f"m{a}", "predicate": said, "object": f"m{b}"} for a, said, b in relations],
        **fields,
    }


class WordEmbedder:
    """Texts are near as far as they share words. It remembers what it was asked."""

    def __init__(self, dimensions=64):
        self.name, self.dimensions, self.texts = f"words-{dimensions}", dimensions, []

    def embed(self, texts):
        self.texts += texts
        return [sum(map(self._word, re.findall(r"\w+", text.casefold()) or [text])) for text in texts]

    def _word(self, word):
        return np.random.default_rng(zlib.crc32(word.encode())).normal(size=self.dimensions)


# Joins nothing, so that whatever is alike waits in the queue. Bands do not shape a tenant, so a resolver
# with the usual ones may work on the same tenant, and its dream merges what this one queued.
WARY = Config(embedder={"backend": "none"}, matching={"join": 1, "review": 0.05})
