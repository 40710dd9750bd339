"""Finding the mentions whose join rested on a name or key that is now known to be ambiguous."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import accumulate

from neo4j_er.identity.decisions import Detach, Ledger, Member, pair_of
from neo4j_er.identity.labels import read_label
from neo4j_er.identity.name_evidence import ONE_NAME, compare_labels
from neo4j_er.identity.placing import MOST_DOUBTS
from neo4j_er.identity.profile import Profile
from neo4j_er.identity.rules import is_supported
from neo4j_er.identity.scoring import Score
from neo4j_er.identity.search import Search
from neo4j_er.identity.survey import Survey
from neo4j_er.identity.vetoes import share_a_key
from neo4j_er.identity.weighing import against

# In log-odds. A mention leaves well below the band at which it joined, so that it cannot go back and forth.
_SLACK = 0.5
# In a larger entity no one mention carries the name, and reading them all would be dear.
_MOST_MENTIONS = 500


class Detacher:
    def __init__(self, survey: Survey, ledger: Ledger, entities: Collection[str]) -> None:
        """`entities` are those that are new or have changed."""
        self._survey, self._ledger = survey, ledger
        self._pool, self._scales = survey.pool, survey.scales
        self._due = set(entities)

    def detachments(self, busy: Collection[str]) -> list[Detach]:
        """At most one from each of the entities and their rivals, leaving out the `busy` ones."""
        contests = self._contests(self._due, busy)
        if not contests:
            return []
        members = self._ledger.members(sorted(contests))
        suspects = {
            entity: self._suspects(members[entity], self._news(entity, rivals))
            for entity, rivals in sorted(contests.items())
        }
        self._ledger.gather([members[entity][i].profile for entity, found in suspects.items() for i in found])
        leaving = (self._detach(x, members[x], found, contests[x]) for x, found in suspects.items() if found)
        return [detach for detach in leaving if detach]

    def _contests(self, entities: Collection[str], busy: Collection[str]) -> dict[str, list[str]]:
        """For each entity, the distinct ones that one of its names or keys fits as well."""
        views = self._survey.views
        around = {other for x in entities for other in views[x].candidates if self._contests_it(x, other)}
        suspects = [x for x in sorted(around.union(entities)) if x not in busy and self._is_divisible(x)]
        self._survey.look_from(suspects)
        found = {x: [other for other in views[x].candidates if self._contests_it(other, x)] for x in suspects}
        return {entity: rivals for entity, rivals in found.items() if self._news(entity, rivals)}

    def _news(self, entity: str, rivals: list[str]) -> list[str]:
        """The rivals that its mentions have not been weighed against as both stand now."""
        return rivals if entity in self._due else [rival for rival in rivals if rival in self._due]

    def _is_divisible(self, entity: str) -> bool:
        return 1 < self._pool.profiles[entity].count <= _MOST_MENTIONS

    def _contests_it(self, rival: str, entity: str) -> bool:
        own, other = self._pool.profiles[entity], self._pool.profiles[rival]
        return self._is_divisible(entity) and _fits(own, other) and self._are_two(entity, own, rival)

    def _are_two(self, entity: str, profile: Profile, rival: str) -> bool:
        """By a verdict, or by what the entity's profile and the rival's say."""
        rejected = self._survey.ties(pair_of(entity, rival)).rejected
        return rejected or self._scales.are_distinct(profile, self._pool.profiles[rival])

    def _suspects(self, members: Sequence[Member], rivals: list[str]) -> list[int]:
        others = [self._pool.profiles[rival] for rival in rivals]
        return [i for i, x in enumerate(members) if not x.pinned and any(_fits(x.profile, y) for y in others)]

    def _detach(
        self, entity: str, members: Sequence[Member], suspects: list[int], rivals: list[str]
    ) -> Detach | None:
        """The first mention that no longer belongs, with the others of its name that do not."""
        leaving = list(self._leaving(entity, members, suspects, rivals))
        if not leaving:
            return None
        first, scores = min(leaving, key=lambda found: (found[1][0].log_odds, found[0].mention))
        mentions = [
            member.mention for member, _ in leaving if self._go_together(member.profile, first.profile)
        ]
        if len(mentions) == len(members):
            return None
        # A rival that it clearly belongs to is not queued, and so is free to take it in.
        doubts = [x for x in scores[1:] if self._scales.review <= x.log_odds < self._scales.join + 2 * _SLACK]
        return Detach(entity, mentions, [self._scales.match(x) for x in (scores[0], *doubts)][:MOST_DOUBTS])

    def _go_together(self, a: Profile, b: Profile) -> bool:
        return a is b or (a.leading == b.leading and not self._scales.are_distinct(a, b))

    def _leaving(
        self, entity: str, members: Sequence[Member], suspects: list[int], rivals: list[str]
    ) -> Iterator[tuple[Member, list[Score]]]:
        """Each with its score against the rest of its entity, then against the rivals."""
        rests = _Rests([member.profile for member in members])
        sources = Counter(member.reading.source for member in members)
        for index in suspects:
            member = members[index]
            if sources[member.reading.source] == 1:
                scores = self._weigh(member.profile, entity, partial(rests.without, index), rivals)
                if scores and scores[0].log_odds < self._scales.join - _SLACK:
                    yield member, scores

    def _weigh(
        self, own: Profile, entity: str, rest_of: Callable[[], Profile], rivals: list[str]
    ) -> list[Score]:
        """Nothing unless it is contested. Only rivals count that would also keep it from rejoining."""
        scales, profiles = self._scales, self._pool.profiles
        search = scales.search(own, self._pool)
        keyed = any(share_a_key(own.facts, profiles[rival].facts) for rival in rivals)
        news = self._news(entity, rivals)
        if not keyed and len(news) < len(rivals) and not self._serious(search, news):
            return []
        scores = self._serious(search, rivals)
        if not scores and not keyed:
            return []
        rest = rest_of()
        staying = replace(scales.pair(search, rest, entity), veto=None)
        if is_supported(dict(staying.features)):
            scores = [x for x in scores if is_supported(dict(x.features)) and not x.names.is_full]
        seen = search.candidates([entity])
        scores = [x for x in scores if x.entity in seen and self._are_two(entity, rest, x.entity)]
        found = dict(staying.features)
        if not scores and ("common_key" not in found or staying.names.relation in ONE_NAME):
            return []
        options = [(staying, rest), *((x, profiles[x.entity]) for x in scores)]
        return [self._among(score, profile, options) for score, profile in options]

    def _serious(self, search: Search, rivals: list[str]) -> list[Score]:
        return [x for x in self._scales.weigh(search, rivals) if x.log_odds >= self._scales.review]

    def _among(self, score: Score, profile: Profile, options: list[tuple[Score, Profile]]) -> Score:
        total = 0.0
        for rival, other in options:
            if rival is not score:
                chance = 0 if self._survey.ties(pair_of(score.entity, rival.entity)).rejected else None
                total += self._scales.odds(score, profile, rival, other, chance)
        return against(score, total, len(options) - 1)


class _Rests:
    """The fold of all the profiles but one, for any one, at a constant cost."""

    def __init__(self, profiles: list[Profile]) -> None:
        self._profiles = profiles

    @cached_property
    def _heads(self) -> list[Profile]:
        return list(accumulate(self._profiles, Profile.joined))

    @cached_property
    def _tails(self) -> list[Profile]:
        return list(accumulate(reversed(self._profiles), Profile.joined))[::-1]

    def without(self, index: int) -> Profile:
        first, *others = self._heads[max(index - 1, 0) : index] + self._tails[index + 1 : index + 2]
        return first.joined(others[0]) if others else first


def _fits(own: Profile, rival: Profile) -> bool:
    """Whether one of its names could be the rival's, or one of its keys is."""
    if share_a_key(own.facts, rival.facts):
        return True
    theirs = {read_label(label).name.key for label in rival.facts.names}
    if any(read_label(label).name.key in theirs for label in own.facts.names):
        return True
    matches = (compare_labels(label, rival.leading[0]).match for label in own.facts.names)
    return any(x.pairs and not (x.left_only or x.conflict or x.near_twin) for x in matches)
