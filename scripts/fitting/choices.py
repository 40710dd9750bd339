"""The choices that the matcher itself faces on a corpus, with their right answers."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence, Set
from typing import NamedTuple, cast

from fitting.corpus import Corpus, half_of
from neo4j_er.config import Config
from neo4j_er.embedding import Encoder
from neo4j_er.embedding.vectors import Vector
from neo4j_er.identity.clustering import Clusters, cluster
from neo4j_er.identity.matcher import Matcher
from neo4j_er.identity.model import Curves
from neo4j_er.identity.name_evidence import Feature
from neo4j_er.identity.profile import Facts, Profile
from neo4j_er.identity.scoring import Score
from neo4j_er.identity.search import Search
from neo4j_er.identity.weighing import NEGLIGIBLE, Scales
from neo4j_er.reading import Reading


class Option(NamedTuple):
    sort: str
    features: Sequence[Feature]
    right: bool


class Choice(NamedTuple):
    options: list[Option]
    half: int  # of its subject's gold entity


def record(corpus: Corpus, curves: Curves, encoder: Encoder | None) -> tuple[list[Choice], Clusters]:
    """Resolves the corpus with these weights. Only a labelled mention or entity gives a choice."""
    matcher = _Recorder(corpus, curves)
    clusters = cluster(corpus.documents, matcher, encoder)
    return matcher.scales.choices, clusters


class _Labelled(Profile):
    """A profile that also counts its mentions' gold labels."""

    def __init__(self, facts: Facts, vector: Vector | None, vectors: int, labels: Counter[str]) -> None:
        super().__init__(facts, vector, vectors)
        self.labels = labels

    def copy(self) -> Profile:
        return _Labelled(self.facts, self.vector, self.vectors, self.labels)

    def absorb(self, other: Profile) -> tuple[Set[str], Set[str]]:
        self.labels = self.labels + cast(_Labelled, other).labels
        return super().absorb(other)


class _RecordingScales(Scales):
    def __init__(self, config: Config, curves: Curves) -> None:
        super().__init__(config, curves)
        self.choices: list[Choice] = []
        self._revisited: set[int] = set()

    def weigh(
        self,
        search: Search,
        entities: Iterable[str],
        mates: Collection[str] | None = None,
        everything: bool = False,
    ) -> list[Score]:
        label = _label(search.profile)
        # A mention that is weighed for detachment sees only its rivals, which would bias the fit.
        is_choice = id(search.profile) not in self._revisited if search.filed else mates is not None
        if not label or not is_choice:
            return super().weigh(search, entities, mates)
        self._revisited.add(id(search.profile) if search.filed else 0)
        scores = super().weigh(search, entities, mates, everything=True)
        labelled = [
            (x, theirs) for x in scores if (theirs := _label(search.pool.profiles[x.entity])) is not None
        ]
        if labelled:
            options = [Option(x.names.sort, x.features, theirs == label) for x, theirs in labelled]
            self.choices.append(Choice(options, half_of(label)))
        return [score for score in scores if score.log_odds >= NEGLIGIBLE]


class _Recorder(Matcher):
    scales: _RecordingScales

    def __init__(self, corpus: Corpus, curves: Curves) -> None:
        super().__init__(Config(), curves)
        self.scales = _RecordingScales(self.config, curves)
        self._gold = corpus.gold

    def profile(self, reading: Reading, vector: Vector | None) -> Profile:
        label = self._gold.get((reading.source, reading.mention))
        return _Labelled(
            super().profile(reading, None).facts, vector, 1, Counter([label] if label is not None else [])
        )


def _label(profile: Profile) -> str | None:
    labels = cast(_Labelled, profile).labels
    return max(labels, key=labels.__getitem__, default=None)
