"""Clients that tests run as processes of their own: python -m tests.faults.workers JOB TENANT [ARGUMENT]

Each prints a line of JSON for every write that was acknowledged to it.
"""

import itertools
import json
import random
import sys

from neo4j_er import Resolver
from tests.building import NO_VECTORS, document, firm, person

THINGS = 40
_SYLLABLES = ["bre", "quo", "tam", "wex", "lin", "dor", "vas", "kel", "mun", "pra"]


def name(number):
    return "".join(_SYLLABLES[int(digit)] for digit in f"{number:03}{number * 7 % 100:02}").title()


def said(source, thing, variant=0):
    """A firm under one of its names, and its founder."""
    spelling = ["{}", "{} Inc.", "{}, Inc", "The {} Company"][variant % 4].format(name(thing))
    return document(
        source,
        firm(spelling, keys={"url": f"firm{thing}.example"}),
        person(f"Odile {name(thing + 500)}", keys={"email": f"odile@firm{thing}.example"}),
        relations=[(1, "founded", 0)],
    )


def stream(count):
    return (said(f"stream/{number}", number % THINGS, number // THINGS) for number in range(count))


def acknowledge(value):
    print(json.dumps(value), flush=True)


def write_variants(er, writer):
    """Waits for a line, so that all writers start at once."""
    things = random.Random(writer).sample(range(THINGS), THINGS)
    acknowledge("ready")
    sys.stdin.readline()
    for start in range(0, THINGS, 4):
        er.ingest([said(f"{writer}/{thing}", thing, int(writer)) for thing in things[start : start + 4]])


def write_stream(er, count):
    documents = stream(int(count))
    while some := list(itertools.islice(documents, 10)):
        er.ingest(some)
        acknowledge([each["source"] for each in some])


def merge_and_split(er, pair):
    while True:
        event = er.merge(*pair.split(","))
        acknowledge(event.id)
        acknowledge(er.split(event.id).id)


if __name__ == "__main__":
    job, tenant, argument = sys.argv[1:]
    with Resolver.connect(tenant, NO_VECTORS) as resolver:
        globals()[job](resolver, argument)
