"""The face of identity: from readings to profiles, candidates, scores and placements."""

from collections.abc import Callable, Collection, Iterable, Sequence

from neo4j_er.config import Config
from neo4j_er.embedding.vectors import Vector
from neo4j_er.identity.decisions import Match, Placement, Subject
from neo4j_er.identity.labels import read_label
from neo4j_er.identity.model import Curves, data_file
from neo4j_er.identity.placing import Placer, is_short_form
from neo4j_er.identity.pool import Pool
from neo4j_er.identity.profile import Profile, decode_facts
from neo4j_er.identity.profiling import facts_of
from neo4j_er.identity.weighing import Scales
from neo4j_er.reading import Reading

_ALGORITHM = 1
_SMALL_TENANT = 5_000


class Matcher:
    """Stateless and thread-safe. `curves` stands in for the shipped weights while they are being fitted."""

    NEAREST = 3
    NEAR = 0.8

    def __init__(self, config: Config, curves: Curves | None = None) -> None:
        self.config = config
        self.scales = Scales(config, curves)
        self.version = f"{config.matching.scorer}-{_ALGORITHM}"

    def profile(self, reading: Reading, vector: Vector | None) -> Profile:
        return Profile(facts_of(reading, self.scales.domain), vector, 1)

    def decode(self, text: str, vector: Vector | None, vectors: int) -> Profile:
        """The inverse of `Profile.encode`."""
        return Profile(decode_facts(text), vector, vectors)

    def name_key(self, reading: Reading) -> str:
        """The block of the entities that bear this name."""
        return read_label(self.scales.domain.letter(reading.type) + reading.name).exact

    def needs_vector(self, reading: Reading, names: set[str]) -> bool:
        """All do but a bare mention of a known name. `names` holds name keys, and gains its own."""
        key = self.name_key(reading)
        is_new = key not in names
        names.add(key)
        return is_new or not reading.is_bare

    def lookups(self, profile: Profile) -> Iterable[str]:
        """Every block that shortlisting and scoring this profile read."""
        return self.scales.search(profile, _NO_POOL).lookups()

    def shortlist(self, profile: Profile, pool: Pool) -> list[str]:
        """The entities worth loading, from blocks alone. It serves an entity of the pool too."""
        own = _own_entity(profile, pool)
        return self.scales.search(profile, pool, filed=bool(own)).shortlist(own)

    def sure(self, profile: Profile, pool: Pool) -> str | None:
        """The one entity that has its unique key, else the one that bears its full name."""
        domain = self.scales.domain
        keys = [
            key for kind, keys in profile.facts.keys.items() if kind in domain.unique_keys for key in keys
        ]
        found = [block for key in keys if (block := pool.block(key)).count]
        if not found and not is_short_form(profile):
            form = read_label(profile.leading[0]).forms[0]
            found = [pool.block(shelf + form) for shelf in domain.shelves(profile.facts.types)]
        entities = {entity for block in found for entity in block.entities[:2]}
        return entities.pop() if len(entities) == 1 else None

    def seeks_vectors(self, profile: Profile, pool: Pool) -> bool:
        """Whether the nearest vectors could change its outcome."""
        if profile.vector is None or self.config.matching.scorer == "exact":
            return False
        if not self.scales.is_model or profile.facts.described:
            return True
        return pool.size <= _SMALL_TENANT and profile.facts.told > 0 and not is_short_form(profile)

    def place(self, subjects: Sequence[Subject], pool: Pool, new_id: Callable[[], str]) -> list[Placement]:
        """Decides one document's mentions and enters them in the pool. Names and marks their readings."""
        return Placer(self.scales, pool, new_id).place(subjects)

    def rank(
        self, profile: Profile, pool: Pool, proposed: Iterable[str] = (), exclude: Collection[str] = ()
    ) -> list[Match]:
        """The candidates that are not vetoed, best first, each as its rivals leave it."""
        own = _own_entity(profile, pool)
        search = self.scales.search(profile, pool, filed=bool(own))
        found = dict.fromkeys([*search.shortlist(own), *proposed])
        scores = self.scales.weigh(
            search, [x for x in found if x not in exclude and x not in own], everything=True
        )
        matches = [self.scales.match(self.scales.among(score, scores, pool)) for score in scores]
        return sorted(matches, key=lambda match: -match.confidence)

    def compare(self, a: Profile, b: Profile, pool: Pool, entity: str = "") -> Match:
        """One pair with no rivals. It reads the blocks of `lookups(a)`."""
        search = self.scales.search(a, pool, filed=bool(_own_entity(a, pool)))
        return self.scales.match(self.scales.pair(search, b, entity))

    def describe(self, name: str, weight: float = 0) -> str:
        """A short phrase for a veto, or for a piece of evidence that had this weight."""
        known = data_file("evidence")
        if (term := known["terms"].get(name)) is None:
            return str(known["phrases"].get(name, name.replace("_", " ")))
        return str(term.get("otherwise", term["says"]) if weight * term["prior"][-1] < 0 else term["says"])


_NO_POOL = Pool()


def _own_entity(profile: Profile, pool: Pool) -> list[str]:
    """The entity whose profile this very object is, if any."""
    block = pool.block(read_label(profile.leading[0]).exact)
    return [entity for entity in block.entities if pool.profiles.get(entity) is profile]
