"""Deciding where the mentions of one document go."""

from collections.abc import Callable, Sequence

from neo4j_er.identity.canonical import canonical_name
from neo4j_er.identity.decisions import Placement, Subject
from neo4j_er.identity.labels import read_label
from neo4j_er.identity.pool import Pool
from neo4j_er.identity.profile import Profile
from neo4j_er.identity.scoring import Score
from neo4j_er.identity.search import MOST_WEIGHED, Search
from neo4j_er.identity.weighing import Scales

MOST_DOUBTS = 3
# A join is borderline within this many log-odds of the band.
_BORDER = 0.7


class Placer:
    """Serves one document."""

    def __init__(
        self, scales: Scales, pool: Pool, new_id: Callable[[], str], placed: dict[str, str] | None = None
    ) -> None:
        """`placed` holds the entities of mentions outside the document that its links lead to."""
        self._scales = scales
        self._pool = pool
        self._new_id = new_id
        self._entity_of = {} if placed is None else placed
        self._mates: set[str] = set()
        # The document's own index of names: the tenant's blocks may be too crowded to show a mate.
        self._filed: dict[str, list[str]] = {}

    def place(self, subjects: Sequence[Subject]) -> list[Placement]:
        placed: dict[int, Placement] = {}
        for index in sorted(range(len(subjects)), key=lambda index: _fullest_first(subjects[index])):
            subject = subjects[index]
            placed[index] = Placement(subject.entity, False) if subject.entity else self._decide(subject)
            self._enter(subject, placed[index].entity, indexed=len(subjects) > 1)
        return [placed[index] for index in range(len(subjects))]

    def _decide(self, subject: Subject) -> Placement:
        scales, pool = self._scales, self._pool
        search = scales.search(subject.profile, pool)
        scores, candidates = self._weigh(subject, search)
        self._name(subject, [score.entity for score in scores] + candidates)
        best = scales.among(scores[0], scores, pool) if scores else None
        if best and best.log_odds >= scales.join:
            subject.reading.borderline = best.log_odds < scales.join + _BORDER
            return Placement(best.entity, False, scales.match(best))
        subject.reading.borderline = False
        doubts = [scales.among(x, scores, pool) for x in scores[:MOST_DOUBTS] if x.log_odds >= scales.review]
        return Placement(
            self._new_id(), True, None, [scales.match(x) for x in doubts if x.log_odds >= scales.review]
        )

    def _weigh(self, subject: Subject, search: Search) -> tuple[list[Score], list[str]]:
        scales, related = self._scales, self._related(subject)
        local = [entity for entity in self._local(search) if entity not in related]
        if local and scales.is_model and _may_be_short(subject.profile):
            scores = scales.weigh(search, local, self._mates)
            is_short = scores and (is_short_form(subject.profile) or not scores[0].names.is_full)
            if is_short and scores[0].log_odds >= scales.join:
                return scores, local
        found = dict.fromkeys([*search.candidates(related), *local, *subject.proposed])
        candidates = [entity for entity in found if entity not in related]
        return scales.weigh(search, candidates, self._mates), candidates

    def _related(self, subject: Subject) -> set[str]:
        naming, placed = self._scales.domain.is_naming, self._entity_of
        return {
            placed[x.mention]
            for x in subject.reading.links
            if x.mention in placed and not naming(x.predicate)
        }

    def _local(self, search: Search) -> list[str]:
        if not self._filed:
            return []
        found = [self._filed[key] for key in (*search.exact, *search.loose) if key in self._filed]
        return list(dict.fromkeys([entity for mates in sorted(found, key=len) for entity in mates]))[
            :MOST_WEIGHED
        ]

    def _name(self, subject: Subject, entities: list[str]) -> None:
        profiles, fit, types = (
            self._pool.profiles,
            self._scales.domain.fit_of_types,
            subject.profile.facts.types,
        )
        known = [
            profile
            for entity in dict.fromkeys(entities)
            if (profile := profiles.get(entity)) and fit(types, profile.facts.types) != "incompatible_types"
        ]
        name = canonical_name(subject.profile, known) if known else subject.reading.name
        subject.reading.canonical_name = None if name == subject.reading.name else name

    def _enter(self, subject: Subject, entity: str, indexed: bool) -> None:
        if entity in self._pool.profiles:
            self._pool.absorb(entity, subject.profile)
        else:
            self._pool.create(entity, subject.profile.copy())
        self._entity_of[subject.reading.mention] = entity
        self._mates.add(entity)
        for key in read_label(subject.profile.leading[0]).filed if indexed else ():
            mates = self._filed.setdefault(key, [])
            mates.append(entity)
            del mates[:-MOST_WEIGHED]


def is_short_form(profile: Profile) -> bool:
    """A lone given name, surname or acronym means what its own document says, whatever it means elsewhere."""
    name = read_label(profile.leading[0]).name
    return not name.is_full or (name.is_acronym and not name.known_as)


def _may_be_short(profile: Profile) -> bool:
    name = read_label(profile.leading[0]).name
    return is_short_form(profile) or (name.kind == "unknown" and len(name.tokens) == 1)


def _fullest_first(subject: Subject) -> tuple[bool, bool, int, str]:
    label = subject.profile.leading[0]
    return subject.entity is None, is_short_form(subject.profile), -len(read_label(label).name.tokens), label
