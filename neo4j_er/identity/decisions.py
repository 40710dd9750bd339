"""What identity tells the rest of the product."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from neo4j_er.identity.profile import Profile
from neo4j_er.reading import Reading

# A hub may be queued against thousands, and gathers them one to a round. To weigh them all in every round
# would cost their number squared. Each is still weighed whenever it is revisited itself.
MOST_PARTNERS = 8


class Evidence(NamedTuple):
    """One line of a score. It holds no user text, so that storing it cannot defeat `forget`."""

    name: str
    value: float
    weight: float  # its contribution: the lines add up to the score's log-odds


@dataclass(slots=True)
class Match:
    """How likely something is to be the entity `entity`."""

    entity: str
    confidence: float
    evidence: Sequence[Evidence]
    veto: str | None = None  # a vetoed match has confidence 0


@dataclass(slots=True)
class Subject:
    """A mention waiting to be placed."""

    reading: Reading
    profile: Profile
    # Entities proposed by the neighbourhood and the vector index, beyond what its keys find.
    proposed: list[str] = field(default_factory=list)
    # Set if its entity is already decided, as when a source is replaced.
    entity: str | None = None


@dataclass(slots=True)
class Placement:
    """Where a mention went."""

    entity: str
    created: bool
    joined: Match | None = None  # None if it founded the entity or was given it
    doubts: Sequence[Match] = ()  # entities to queue against the new one


class Member(NamedTuple):
    """One mention of an entity."""

    mention: str  # its er_id; these sort by age
    reading: Reading
    profile: Profile
    pinned: bool  # a person's decision keeps it where it is


class Ties(NamedTuple):
    """What the graph knows of a pair of entities beyond their profiles."""

    predicates: Collection[str] = ()  # of the derived edges between them, either way
    rejected: bool = False
    pending: bool = False
    held: str | None = None  # the evidence's fingerprint when an automatic merge was taken back


Pair = tuple[str, str]  # two entity ids, the smaller first


def pair_of(a: str, b: str) -> Pair:
    return (a, b) if a < b else (b, a)


def likeliest(confidences: Mapping[str, float], most: int = MOST_PARTNERS) -> list[str]:
    """Of the entities that one is queued against."""
    return sorted(confidences, key=lambda entity: (-confidences[entity], entity))[:most]


class Ledger(Protocol):
    """What revisiting needs to read. Each call may cost round trips, so ask for many at once."""

    def gather(self, profiles: Sequence[Profile]) -> None:
        """Brings the blocks and shortlisted entities of these profiles into the pool."""

    def nearest(self, profiles: Sequence[Profile]) -> Sequence[Sequence[str]]:
        """The entities nearest to each by vector, brought into the pool."""

    def pending(self, entities: Collection[str]) -> Mapping[str, Sequence[str]]:
        """The entities that each is queued against, or the `likeliest` of them, brought into the pool."""

    def ties(self, pairs: Collection[Pair]) -> Mapping[Pair, Ties]:
        """Pairs with nothing between them may be left out."""

    def members(self, entities: Collection[str]) -> Mapping[str, Sequence[Member]]:
        """Every mention of each. This costs as much as the entities are large."""


class Merge(NamedTuple):
    pair: Pair
    match: Match


class Detach(NamedTuple):
    """Takes mentions out into one new entity, which is queued against each of `doubts`."""

    entity: str
    mentions: Sequence[str]
    doubts: Sequence[Match]


@dataclass(slots=True)
class Round:
    """One round of revisiting. No entity takes part in more than one merge or detachment.

    Whoever applies it revisits the changed entities and those in `again`, until a round changes nothing.
    """

    merges: list[Merge] = field(default_factory=list)
    detachments: list[Detach] = field(default_factory=list)
    queue: dict[Pair, Match] = field(default_factory=dict)  # new and still doubtful pairs
    unqueue: list[Pair] = field(default_factory=list)
    again: set[str] = field(default_factory=set)
    surveyed: int = 0  # how many entities it had to look from
