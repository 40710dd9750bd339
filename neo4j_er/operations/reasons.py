"""Evidence as it is stored and shown: names and numbers, never a user's text."""

from collections.abc import Iterable
from typing import Any

import msgspec

from neo4j_er.identity.decisions import Evidence, Match
from neo4j_er.identity.matcher import Matcher
from neo4j_er.results import Reason

_decode = msgspec.json.Decoder(list[Evidence]).decode
_IN_A_REASON = 3


def encode(evidence: Iterable[Evidence]) -> str:
    return msgspec.json.encode(
        [(name, round(value, 3), round(weight, 3)) for name, value, weight in evidence]
    ).decode()


def decode(text: str | None) -> list[Evidence]:
    return _decode(text) if text else []


def shown(matcher: Matcher, evidence: Iterable[Evidence]) -> list[Reason]:
    return [
        Reason(name=e.name, meaning=matcher.describe(e.name, e.weight), value=e.value, weight=e.weight)
        for e in evidence
    ]


def properties(matcher: Matcher, match: Match, score: str) -> dict[str, Any]:
    """What a join or a pending pair stores of its match, with the confidence under the name `score`."""
    strongest = sorted((e for e in match.evidence if e.weight > 0), key=lambda e: -e.weight)[:_IN_A_REASON]
    return {
        score: round(match.confidence, 4),
        "reason": "; ".join([matcher.describe(e.name, e.weight) for e in strongest]),
        "algorithm": matcher.version,
        "er_evidence": encode(match.evidence),
    }
