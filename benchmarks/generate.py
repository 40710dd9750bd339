"""Seeded documents about an invented world, with each mention's true entity.

    python -m benchmarks.generate 100000 --gold gold.csv > documents.jsonl

Things are met with Zipf's frequencies, so a few become hubs while new ones never stop appearing.
"""

import argparse
import csv
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.population import SIZES, Thing, listed, thing, word, zipf

Document = dict[str, Any]

_SUBJECT_TYPES = ["Person"] * 6 + ["Organization"] * 2 + ["Product", "Location"]
_SENTENCES = listed(
    """{0} came up in a briefing on {1} {2}.,
    A report on {1} published {2} gives a whole chapter to {0}.,
    Critics of the plan for {1} pointed to {0} {2}.,
    Nobody has drawn more attention in {1} than {0} did {2}.,
    The committee asked about {0} and the cost of {1} {2}.,
    Interest in {0} rose {2} after news about {1}."""
)
_OCCASIONS = listed("at the {} conference, during the {} inquiry, before the {} vote, in the {} newsletter")


def labelled(mentions: int, seed: int = 0, part: str = "doc") -> Iterator[tuple[Document, list[str]]]:
    """Documents of exactly this many mentions in all, each with its mentions' true entities, in order.

    The `seed` chooses the world. Each `part` is other documents about it, with sources under `part/`.
    """
    random, number = Random(f"{seed}/{part}"), 0
    while mentions > 0:
        draft = _Draft(seed, random, mentions)
        for _ in range(random.randint(2, 6)):
            draft.add_subject()
        source = f"{part}/{number}"
        yield {"source": source, "mentions": draft.mentions, "relations": draft.relations}, draft.gold
        mentions -= len(draft.mentions)
        number += 1


def documents(mentions: int, seed: int = 0, part: str = "doc") -> Iterator[Document]:
    return (document for document, _ in labelled(mentions, seed, part))


class _Draft:
    def __init__(self, seed: int, random: Random, room: int) -> None:
        self.mentions: list[dict[str, Any]] = []
        self.relations: list[dict[str, str]] = []
        self.gold: list[str] = []
        self._seed, self._draw, self._room = seed, random.random, room

    def add_subject(self) -> None:
        """A thing, with some of the relations that it always has."""
        type = self._pick(_SUBJECT_TYPES)
        subject = thing(self._seed, type, zipf(self._draw(), SIZES[type], 2))
        if subject.id in self.gold or self._is_full:
            return
        name = self._spelling(subject)
        start = self._add(subject, name, self._sentence(name, subject))
        for predicate, other_type, rank in subject.links:
            if self._draw() < 0.5 and not self._is_full:
                self._relate(start, name, predicate, thing(self._seed, other_type, rank))
        if subject.surname and self._draw() < 0.2 and not self._is_full:
            self._add(subject, subject.surname, self._sentence(subject.surname, subject))

    @property
    def _is_full(self) -> bool:
        return len(self.gold) >= self._room

    def _relate(self, start: str, start_name: str, predicate: str, other: Thing) -> None:
        if other.id in self.gold:
            end = f"m{self.gold.index(other.id)}"
        else:
            name = self._spelling(other)
            end = self._add(other, name, f"{start_name} ({predicate} {name}) was cited {self._occasion()}.")
        if start != end:
            self.relations.append({"subject": start, "predicate": predicate, "object": end})

    def _add(self, meant: Thing, name: str, context: str) -> str:
        id, detail = f"m{len(self.gold)}", self._draw()
        mention: dict[str, Any] = {"id": id, "name": name, "type": meant.type}
        if self._draw() < 0.8:
            mention["context"] = context
        if detail < 0.15:
            mention["description"] = meant.description
        if 0.1 < detail < 0.2:
            mention["properties"] = dict(meant.properties)
        self.mentions.append(mention)
        self.gold.append(meant.id)
        return id

    def _spelling(self, meant: Thing) -> str:
        draw, name = self._draw(), meant.name
        if draw < 0.72:
            return name
        if draw < 0.92:
            return self._pick(meant.variants)
        if draw < 0.97:
            return name.lower() if draw < 0.95 else name.upper()
        at = 1 + int(self._draw() * (len(name) - 2))
        return name[:at] + (name[at + 1] + name[at] if draw < 0.985 else name[at + 1]) + name[at + 2 :]

    def _sentence(self, name: str, meant: Thing) -> str:
        return self._pick(_SENTENCES).format(name, meant.topic, self._occasion())

    def _occasion(self) -> str:
        """Few sentences repeat, so that remembering their vectors gains no more than on real text."""
        return self._pick(_OCCASIONS).format(word(int(self._draw() * 5_000)))

    def _pick(self, choices: list[str] | tuple[str, ...]) -> str:
        return choices[int(self._draw() * len(choices))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mentions", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--gold", type=Path, default=Path(os.devnull), help="write the true entities as CSV")
    options = parser.parse_args()
    with options.gold.open("w", encoding="utf-8", newline="") as file:
        gold = csv.writer(file)
        gold.writerow(["source", "mention", "entity"])
        for document, entities in labelled(options.mentions, options.seed):
            sys.stdout.write(json.dumps(document) + "\n")
            pairs = zip(document["mentions"], entities, strict=True)
            gold.writerows((document["source"], mention["id"], entity) for mention, entity in pairs)


if __name__ == "__main__":
    main()
