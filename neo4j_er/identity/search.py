"""One profile's view of a pool: which entities are worth weighing, and how rare its features are."""

from collections.abc import Collection, Iterable
from heapq import nlargest
from math import log2

from neo4j_er.identity.domain import Domain
from neo4j_er.identity.labels import read_label
from neo4j_er.identity.pool import Pool
from neo4j_er.identity.profile import Profile, property_block

MOST_WEIGHED = 8
_MOST_FAVOURED = 3
_MOST_NAMESAKES = 40
# A larger block only adds to the points of entities that a smaller one found.
_SMALL_BLOCK = 16
_EXACT_POINTS, _LOOSE_POINTS = 8.0, 3.0
_POINTS = {"k": 40.0, "s": 5.0, "v": 5.0, "l": 4.0, "i": 2.0, "e": 2.0, "f": 2.0}
_LEAST_SHARE = 0.3


class Search:
    """Reads no block but those of `lookups`, so a partly loaded pool answers as a whole one does."""

    __slots__ = ("exact", "filed", "keys", "loose", "neighbours", "pool", "profile", "values")

    def __init__(self, profile: Profile, pool: Pool, domain: Domain, filed: bool = False) -> None:
        facts = profile.facts
        self.profile = profile
        self.pool = pool
        self.filed = filed  # whether the pool's counts include the profile itself
        shelves = domain.shelves(facts.types)
        if len(facts.names) == 1 and not facts.aliases:
            label = read_label(profile.leading[0])
            forms, self.loose = label.forms, label.loose
        else:
            forms = _distinct(read_label(x).forms for x in sorted(facts.names.keys() | facts.aliases))
            self.loose = _distinct(read_label(label).loose for label in profile.leading)
        self.exact = [shelf + form for form in forms for shelf in shelves]
        self.keys = sorted([block for blocks in facts.keys.values() for block in blocks])
        self.neighbours = sorted(facts.neighbours)
        self.values = [
            property_block(name, value)
            for table in (facts.properties, facts.fixed)
            if table
            for name in sorted(table)
            for value in sorted(table[name])
        ]

    def lookups(self) -> list[str]:
        return [*self.exact, *self.loose, *self.keys, *self.neighbours, *self.values]

    def others(self, key: str, candidate: Profile) -> int:
        """How many entities are in a block, besides the two being compared."""
        count = self.pool.block(key).count - candidate.is_filed_under(key)
        return max(0, count - (self.filed and self.profile.is_filed_under(key)))

    def sharers(self, key: str) -> int:
        """The same for a block that both are known to be in."""
        return max(0, self.pool.block(key).count - 1 - self.filed)

    def shortlist(self, exclude: Collection[str] = ()) -> list[str]:
        """The likeliest entities first. The first MOST_WEIGHED are followed only by namesakes."""
        points, namesakes = self._points()
        for entity in exclude:
            points.pop(entity, None)
        if len(points) < 2:
            return list(points)
        ranked = sorted(points, key=points.__getitem__, reverse=True)
        least = min(points[ranked[0]] * _LEAST_SHARE, _EXACT_POINTS)
        leading = [
            entity for entity in ranked[:MOST_WEIGHED] if points[entity] >= least or entity in namesakes
        ]
        return leading + [entity for entity in ranked[MOST_WEIGHED:] if entity in namesakes][:_MOST_NAMESAKES]

    def candidates(self, exclude: Collection[str] = ()) -> list[str]:
        """The shortlisted entities worth weighing in full: the first, and those that a glance favours."""
        found = self.shortlist(exclude)
        if len(found) <= MOST_WEIGHED:
            return found
        rest = [entity for entity in found[MOST_WEIGHED - _MOST_FAVOURED :] if entity in self.pool.profiles]
        return found[: MOST_WEIGHED - _MOST_FAVOURED] + nlargest(_MOST_FAVOURED, rest, key=self._glance)

    def _glance(self, entity: str) -> float:
        own, other = self.profile.facts, self.pool.profiles[entity].facts
        shared = len(own.words & other.words) + len(own.neighbour_words & other.neighbour_words)
        return shared + 3 * len(own.neighbours & other.neighbours) + log2(other.count) / 2

    def _points(self) -> tuple[dict[str, float], Collection[str]]:
        blocks = self.pool.blocks
        namesakes: dict[str, float] = {}
        crowded = False
        for key in self.exact:
            if block := blocks.get(key):
                namesakes.update(dict.fromkeys(reversed(block.entities), _EXACT_POINTS))
                crowded = crowded or block.count > len(block.entities)
        points, own = namesakes.copy(), self.profile.keys() if self.filed else ()
        large: list[tuple[list[str], float]] = []
        # A neighbour says nothing of a name, so it finds new entities only where the name's block overflows.
        for keys, finds in (
            (self.keys, True),
            (self.loose, True),
            (self.values, True),
            (self.neighbours, crowded),
        ):
            for key in keys:
                block = blocks.get(key)
                count = block.count - (key in own) if block else 0
                if not block or count <= 0:
                    continue
                worth = _POINTS.get(key[0], _LOOSE_POINTS) / (1 + log2(count) / 2)
                if block.count > _SMALL_BLOCK or not finds:
                    large.append((block.entities, worth))
                    continue
                start = _EXACT_POINTS if crowded and key[0] in "lv" else 0
                for entity in block.entities:
                    points[entity] = points.get(entity, start) + worth
        for entities, worth in large if len(points) > 1 else ():
            for entity in points.keys() & entities:
                points[entity] += worth
        return points, namesakes


def _distinct(groups: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([key for group in groups for key in group]))
