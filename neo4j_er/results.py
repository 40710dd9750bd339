"""What the verbs return. The command line's `--json` prints the same fields."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal


@dataclass(kw_only=True, slots=True)
class Entity:
    """One thing, as its mentions describe it."""

    id: str
    name: str
    canonical_name: str
    type: str | None
    aliases: list[str]
    descriptors: list[str]
    description: str | None
    confidence: float
    keys: dict[str, list[str]]
    properties: dict[str, Any]
    mention_count: int

    def __str__(self) -> str:
        return f"{self.name} ({self.type})" if self.type else self.name


@dataclass(kw_only=True, slots=True)
class Snippet:
    """A stored mention. `split` takes its `id` to undo its join."""

    id: str
    source: str
    mention: str
    name: str
    type: str | None
    description: str | None
    context: str | None
    observed_at: datetime
    url: str | None


@dataclass(kw_only=True, slots=True)
class Fact:
    """A derived edge, seen from one of its ends."""

    predicate: str
    direction: Literal["out", "in"]
    entity: str
    name: str
    support: int
    confidence: float | None
    first_seen: datetime
    last_seen: datetime
    properties: dict[str, Any]
    sources: list[str]


@dataclass(kw_only=True, slots=True)
class OtherValue:
    """A value that a source gave for a property, and that lost to another."""

    value: Any
    source: str


@dataclass(kw_only=True, slots=True)
class EntityDetails(Entity):
    """An entity with some of its facts and mentions. `str()` of it suits a prompt."""

    facts: list[Fact]
    mentions: list[Snippet]
    other_values: dict[str, list[OtherValue]]

    def __str__(self) -> str:
        lines = [Entity.__str__(self)]
        lines += [f"Also called: {', '.join(self.aliases)}"] if self.aliases else []
        lines += [self.description] if self.description else []
        lines += [f"{kind}: {', '.join(values)}" for kind, values in self.keys.items()]
        for name, value in self.properties.items():
            others = "; ".join(f"{o.value} in {o.source}" for o in self.other_values.get(name, ()))
            lines.append(f"{name}: {value}" + (f" (also {others})" if others else ""))
        for fact in self.facts:
            start, end = (self.name, fact.name) if fact.direction == "out" else (fact.name, self.name)
            dates = " to ".join(dict.fromkeys(f"{at.date()}" for at in (fact.first_seen, fact.last_seen)))
            lines.append(f"- {start} {fact.predicate} {end} [{', '.join([dates, *fact.sources])}]")
        lines += [f'> {m.source}: "{m.context[:300]}"' for m in self.mentions if m.context]
        return "\n".join(lines)


@dataclass(kw_only=True, slots=True)
class Reason:
    """One piece of evidence. The weights of a score's reasons add up to its log-odds."""

    name: str
    meaning: str
    value: float
    weight: float


@dataclass(kw_only=True, slots=True)
class Found:
    entity: Entity
    confidence: float
    evidence: list[Reason]


@dataclass(kw_only=True, slots=True)
class Explanation:
    """The score of two entities, or of a mention (`left`) when it joined its entity."""

    left: str
    right: str
    confidence: float | None  # None for a mention that no score placed
    outcome: str
    evidence: list[Reason]
    veto: str | None = None
    verdict: str | None = None
    algorithm: str | None = None

    def __str__(self) -> str:
        lines = [f"{reason.weight:+6.2f}  {reason.meaning}" for reason in self.evidence]
        lines += [f"  veto  {self.veto}"] if self.veto else []
        score = "" if self.confidence is None else f"confidence {self.confidence:.2f}: "
        return "\n".join([*lines, score + self.outcome])


@dataclass(kw_only=True, slots=True)
class PendingPair:
    """Two entities that may be one. `left` is the newer, so a mention's rivals share it."""

    left: Entity
    right: Entity
    confidence: float
    evidence: list[Reason]
    left_mentions: list[Snippet]
    right_mentions: list[Snippet]
    question: str
    edges: int  # how many the two entities have, which a merge would put on one


@dataclass(kw_only=True, slots=True)
class IngestReport:
    documents: int = 0  # stored, the replaced included
    replaced: int = 0
    unchanged: int = 0
    refused: int = 0
    mentions: int = 0
    created: int = 0
    joined: int = 0
    queued: int = 0
    set_aside: int = 0
    relations_set_aside: int = 0
    set_aside_reasons: dict[str, int] = field(default_factory=dict)
    entities: dict[tuple[str, str], str | None] = field(default_factory=dict, repr=False)


@dataclass(kw_only=True, slots=True)
class MergeEvent:
    id: str
    survivor: str
    absorbed: str
    score: float
    evidence: list[Reason]
    algorithm: str
    actor: str
    at: datetime
    verdict: str | None = None
    revoked: list[str] = field(default_factory=list)  # the verdicts that it contradicted


@dataclass(kw_only=True, slots=True)
class Split:
    """`mentions` left the entity `kept` for the entity `entity`."""

    id: str
    kept: str
    entity: str
    mentions: list[tuple[str, str]]
    verdict: str
    revoked: list[str]
    queued: int  # later mentions that match both halves, and now wait for review apart from either
    tied: int  # those that match both and stayed
    preview: list[EntityDetails] = field(default_factory=list)  # of a dry run: `kept`, then `entity`


@dataclass(kw_only=True, slots=True)
class Verdict:
    id: str
    left: str
    right: str
    same: bool
    actor: str
    note: str | None
    at: datetime
    event: str | None = None  # the merge that an `accept` made
    survivor: str | None = None
    revoked: list[str] = field(default_factory=list)  # the verdicts that it contradicted


@dataclass(kw_only=True, slots=True)
class Answers:
    """The outcome of many answers given at once."""

    verdicts: list[Verdict] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)


@dataclass(kw_only=True, slots=True)
class Event:
    """One line of history. `split` accepts the id of a join or a merge, and `revoke` that of a verdict.

    `other` is the absorbed entity of a merge, the entity that a split made, or a verdict's other side.
    """

    id: str
    kind: Literal["join", "merge", "split", "same", "different", "revoke", "withdraw", "forget"]
    at: datetime
    entity: str
    other: str | None = None
    name: str | None = None  # with `source` and `mention`: what joined
    source: str | None = None
    mention: str | None = None
    score: float | None = None
    actor: str | None = None
    note: str | None = None
    run: str | None = None
    undone: bool = False


@dataclass(kw_only=True, slots=True)
class Change:
    """One thing that a run did, or would do, to a pair of entities."""

    entity: str
    name: str
    other: str
    other_name: str
    confidence: float | None = None
    event: str | None = None


@dataclass(kw_only=True, slots=True)
class Run:
    """A `dream`, or the `undo` of one."""

    id: str
    dry_run: bool = False
    visited: int = 0
    merged: list[Change] = field(default_factory=list)
    detached: list[Change] = field(default_factory=list)
    queued: list[Change] = field(default_factory=list)
    unqueued: int = 0
    answered: int = 0  # statuses set in Cypher that became verdicts
    refused: list[str] = field(default_factory=list)


@dataclass(kw_only=True, slots=True)
class PastRun:
    """A run that `undo` takes back. `undone` counts those of its changes that no longer stand."""

    id: str
    at: datetime
    merged: int
    detached: int
    undone: int


@dataclass(kw_only=True, slots=True)
class Join:
    """A mention that a score placed in an entity. `explain` and `split` take its `id`."""

    id: str
    name: str
    source: str
    confidence: float
    entity: str
    entity_name: str


@dataclass(kw_only=True, slots=True)
class Overview:
    """Where to look first for a wrong merge."""

    types: dict[str, int]  # entities of each of the commonest
    largest: list[Entity]
    weakest_joins: list[Join]
    runs: list[PastRun]


@dataclass(kw_only=True, slots=True)
class Cluster:
    """An entity, and the nodes that one run merged into it."""

    entity: str
    size: int  # those nodes and itself
    names: list[str]


@dataclass(kw_only=True, slots=True)
class Adoption(Run):
    """An `adopt`. `visited` counts the new nodes that it found, and `merged` has the least certain first.

    In a dry run, a node that has no id yet goes by its element id.
    """

    adopted: int = 0
    skipped: dict[str, int] = field(default_factory=dict)  # nodes left as they are, by reason
    tenants: dict[str, int] = field(default_factory=dict)  # nodes adopted into each
    largest: list[Cluster] = field(default_factory=list)
    resumed: bool = False  # whether it finished an interrupted run, whose id it has
    note: str | None = None  # what the profile's users should know


@dataclass(kw_only=True, slots=True)
class Forgotten:
    sources: int = 0
    mentions: int = 0
    entities: int = 0


@dataclass(kw_only=True, slots=True)
class Rebuilt:
    sources: int = 0
    entities: int = 0


@dataclass(kw_only=True, slots=True)
class Violation:
    invariant: int
    subject: str
    problem: str


@dataclass(kw_only=True, slots=True)
class CheckReport:
    """True if the invariants hold."""

    ok: bool
    entities: int
    mentions: int
    violations: list[Violation]  # the first hundred

    def __bool__(self) -> bool:
        return self.ok


@dataclass(kw_only=True, slots=True)
class Stats:
    tenant: str
    embedder: str | None
    sources: int
    mentions: int
    set_aside: int
    entities: int
    tombstones: int
    pending: int
    rejected: int
    merges: int
    verdicts: int
