"""Lets any function answer the review queue, under a name by which its verdicts can be taken back together.

python examples/auto_review.py TENANT              answers what `same_office` is sure of
python examples/auto_review.py TENANT --retract    takes all of that back
"""

import argparse
from collections.abc import Callable

from neo4j_er import Conflict, NotFound, Resolver
from neo4j_er.results import PendingPair, Verdict

# True for the same, False for different, and None to leave the pair to a person.
Judge = Callable[[PendingPair], bool | None]


def same_office(pair: PendingPair) -> bool | None:
    """A rule that needs no model."""
    left, right = (entity.properties.get("office") for entity in (pair.left, pair.right))
    return left == right if left and right else None


def asking(complete: Callable[[str], str]) -> Judge:
    """A judge made of any function from a prompt to a reply, such as a call to a language model."""

    def judge(pair: PendingPair) -> bool | None:
        reply = complete(f"{pair.question}\nAnswer with one word: yes, no or unsure.")
        return {"yes": True, "no": False}.get(reply.strip().rstrip(".").lower())

    return judge


def review(er: Resolver, judge: Judge, actor: str, limit: int = 500) -> list[Verdict]:
    """Shows the judge each of the first pairs once."""
    given = []
    for listed in er.pending(limit=limit):
        ids = listed.left.id, listed.right.id
        try:
            # An earlier answer may have changed either entity, or settled the pair.
            current = [pair for pair in er.pending(ids[0]) if (pair.left.id, pair.right.id) == ids]
            if current and (same := judge(current[0])) is not None:
                given.append((er.accept if same else er.reject)(*ids, actor=actor, if_pending=True))
        except (Conflict, NotFound):  # Someone else was quicker.
            continue
    return given


def retract(er: Resolver, actor: str) -> list[Verdict]:
    return [er.retract(verdict.id) for verdict in er.verdicts(actor)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tenant")
    parser.add_argument("--retract", action="store_true")
    arguments, actor = parser.parse_args(), same_office.__name__
    with Resolver.connect(arguments.tenant) as er:
        if arguments.retract:
            print(f"Retracted: {len(retract(er, actor))}")
        else:
            print(f"Answered as {actor}: {len(review(er, same_office, actor))}")


if __name__ == "__main__":
    main()
