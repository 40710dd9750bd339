"""An agent's memory: store each turn as it comes, and recall a name for the next prompt."""

from neo4j_er import Resolver

# What your extractor found in each turn: names with their types, and (subject, predicate, object).
TURNS = [
    (
        "Dana Whitfield from Northwind Traders called.",
        {"Dana Whitfield": "Person", "Northwind Traders": "Organization"},
        [("Dana Whitfield", "works at", "Northwind Traders")],
    ),
    (
        "Northwind Traders Inc. is based in Lisbon.",
        {"Northwind Traders Inc.": "Organization", "Lisbon": "Location"},
        [("Northwind Traders Inc.", "based in", "Lisbon")],
    ),
    ("D. Whitfield sent the contract.", {"D. Whitfield": "Person"}, []),
]


def remember(
    er: Resolver, source: str, text: str, types: dict[str, str], triples: list[tuple[str, ...]]
) -> None:
    """Storing a turn again changes nothing, so a conversation can be replayed after a crash."""
    mentions = [{"name": name, "type": type, "context": text} for name, type in types.items()]
    relations = [{"subject": a, "predicate": said, "object": b} for a, said, b in triples]
    er.ingest([{"source": source, "mentions": mentions, "relations": relations}])


def recall(er: Resolver, name: str) -> str:
    """What is known of the best match, and what the agent could ask its user about it."""
    for match in er.find(name, limit=1):
        questions = [pair.question for pair in er.pending(about=match.entity.id)]
        return "\n".join([str(er.show(match.entity.id)), *questions])
    return f"Nothing is known of {name}."


if __name__ == "__main__":
    with Resolver.connect(tenant="agent-memory-example") as er:
        for number, turn in enumerate(TURNS):
            remember(er, f"chat/{number}", *turn)
        print(recall(er, "Northwind Traders"), recall(er, "Dana Whitfield"), sep="\n\n")
