"""Documents of shapes that real data takes only now and then."""

from collections.abc import Iterator
from typing import Any

from benchmarks.generate import Document, documents
from benchmarks.population import thing, word


def about_firm(firm: int, mentions: int, part: str) -> Iterator[Document]:
    """Documents that each name one firm, by a key that leaves no doubt. Every fourth adds an employee."""
    name = f"{word(500_000 + firm)} Holdings"
    for number in range(mentions):
        context = f"{name} signed a contract with {word(number)} this week."
        keys = {"url": [f"https://firm{firm}.example"]}
        document: Document = {
            "source": f"{part}/{firm}/{number}",
            "mentions": [
                {"id": "firm", "name": name, "type": "Organization", "context": context, "keys": keys}
            ],
        }
        if number % 4 == 0:
            person = f"{word(700_000 + firm)} {word(number)}" if number else thing(firm, "Person", 0).name
            document["mentions"].append({"id": "person", "name": person, "type": "Person"})
            document["relations"] = [{"subject": "person", "predicate": "works at", "object": "firm"}]
        yield document


def namesakes(count: int, seed: int) -> Iterator[Document]:
    """Different people of one name, each with an employee number and a description."""
    for number in range(count):
        description = f"{thing(seed, 'Person', number).description} in {word(number)}"
        mention = {"name": "Maria Silva", "type": "Person", "description": description}
        yield {"source": f"staff/{number}", "mentions": [mention | {"keys": {"employee_id": [f"E{number}"]}}]}


def one_long_document(count: int, seed: int) -> Document:
    mentions: list[dict[str, Any]] = []
    relations: list[dict[str, Any]] = []
    for part in documents(count, seed):
        at = part["source"]
        mentions += [mention | {"id": at + mention["id"]} for mention in part["mentions"]]
        relations += [
            r | {"subject": at + r["subject"], "object": at + r["object"]} for r in part["relations"]
        ]
    return {"source": "book", "mentions": mentions, "relations": relations}
