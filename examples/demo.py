"""Resolves a small company's mail, chat and calendar in the local server's tenant `demo`."""

import os
import shlex
import sys
from itertools import combinations
from pathlib import Path

from rapidfuzz import fuzz

from neo4j_er import Error, Resolver
from neo4j_er.cli.options import Options
from neo4j_er.cli.pending import print_pairs
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import counted, heading, say, say_command, text, warn
from neo4j_er.cli.views import named
from neo4j_er.formats.reader import read_documents
from neo4j_er.results import EntityDetails, Explanation, PendingPair

DOCUMENTS = Path(__file__).with_name("brightmoor.jsonl")
TENANT = "demo"
LOOK_ALIKE = 85


def main() -> None:
    os.environ["NEO4J_URI"] = ""  # The local server, whatever the environment names.
    with Resolver.connect(TENANT) as er:
        er.forget(everything=True)
        report = er.ingest(read_documents([DOCUMENTS]))
        er.dream()
        entities = [er.show(row["id"]) for row in er.export() if row["kind"] == "entity"]
        pending = er.pending()

        say()
        say(
            text(counted(report.mentions, "mention"), "bold"),
            f" in {report.documents} mails, chats and invitations became ",
            text(counted(len(entities), "entity", "entities"), "bold"),
        )
        show_joined(entities)
        show_kept_apart(er, entities, pending)
        heading("Waiting for review")
        print_pairs(pending) if pending else say("  Nothing.")
        show_next_steps(entities, pending)


def show_joined(entities: list[EntityDetails]) -> None:
    heading("Joined")
    rows = []
    for entity in sorted(entities, key=lambda entity: -entity.mention_count):
        if variants := sorted({mention.name for mention in entity.mentions} - {entity.name}):
            rows.append((text(entity.name, "bold"), text("←", "green"), " · ".join(variants)))
    table(rows, indent=2)


def show_kept_apart(er: Resolver, entities: list[EntityDetails], pending: list[PendingPair]) -> None:
    heading("Kept apart")
    queued = {frozenset((pair.left.id, pair.right.id)) for pair in pending}
    for a, b in combinations(entities, 2):
        if fuzz.ratio(a.name, b.name) >= LOOK_ALIKE and frozenset((a.id, b.id)) not in queued:
            table([(named(entity), entity.description) for entity in (a, b)], indent=2)
            say(text("    ≠ ", "red"), text(objections(er.explain(a.id, b.id)), "dim"))


def objections(explanation: Explanation) -> str:
    against = sorted((reason for reason in explanation.evidence if reason.weight < 0), key=lambda r: r.weight)
    return explanation.veto or "; ".join(reason.meaning for reason in against[:2])


def show_next_steps(entities: list[EntityDetails], pending: list[PendingPair]) -> None:
    command = Options(tenant=TENANT).command
    home = os.environ.get("NEO4J_ER_HOME")
    prefix = f"NEO4J_ER_HOME={shlex.quote(home)} " if home else ""
    busiest = max(entities, key=lambda entity: len(entity.facts))
    steps = [("Look a name up", command("find", "Sam Lee")), ("See an entity", command("show", busiest.id))]
    for pair in pending[:1]:
        steps += [("See why a pair is doubtful", command("explain", pair.left.id, pair.right.id))]
        steps += [("Accept it", command("accept", pair.left.id, pair.right.id))]
    steps += [("List what can be undone", command("history", busiest.id))]
    steps += [("Stop the local server", Options().command("server", "stop"))]
    heading("Try next")
    for purpose, line in steps:
        say(text(f"  # {purpose}", "dim"))
        say_command(prefix + line, "  ")


if __name__ == "__main__":
    try:
        main()
    except Error as error:
        warn("error", str(error), "red")
        sys.exit(1)
