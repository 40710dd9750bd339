"""Cheap extractors first; a dearer one reads only what they left."""

from neo4j_er.documents import Mention
from neo4j_er.errors import InputError
from neo4j_er.extraction.protocol import Extraction, Extractor, Wanted
from neo4j_er.extraction.sentences import find_name, sentences

SURE = 0.7


class Cascade:
    """An extractor made of tiers, the cheapest first.

    The next tier gets the sentences with a doubtful mention, and its answer replaces those mentions. It gets
    the whole text if a wanted type was beyond the tier before, and the sentences with two mentions if wanted
    predicates were.
    """

    def __init__(self, *tiers: Extractor, sure: float = SURE) -> None:
        if not tiers:
            raise InputError("a cascade needs at least one extractor")
        self._first, self._sure = tiers[0], sure
        self._rest = Cascade(*tiers[1:], sure=sure) if len(tiers) > 1 else None

    def extract(self, text: str, wanted: Wanted) -> Extraction:
        first = self._first.extract(text, wanted)
        if self._rest is None:
            return first
        sure = [mention for mention in first.mentions if self._is_sure(mention)]
        settled = {mention.name for mention in sure}
        doubts = {mention.name for mention in first.mentions} - settled
        left = (
            text if first.unable.types else _left_open(text, doubts, settled, bool(first.unable.predicates))
        )
        if not left:
            return Extraction(sure, first.relations)
        # Relations need their ends, so every type is asked for again if they are wanted.
        narrow = first.unable.types and not (doubts or first.unable.predicates)
        rest = self._rest.extract(left, Wanted(first.unable.types) if narrow else wanted)
        unable = Wanted(
            tuple(type_ for type_ in rest.unable.types if type_ in first.unable.types),
            rest.unable.predicates if first.unable.predicates else (),
        )
        return Extraction(_combined(sure, rest.mentions), first.relations + rest.relations, unable)

    def _is_sure(self, mention: Mention) -> bool:
        return bool(mention.type) and (mention.confidence is None or mention.confidence >= self._sure)


def _left_open(text: str, doubts: set[str], settled: set[str], for_relations: bool) -> str:
    def is_open(sentence: str) -> bool:
        if any(find_name(name, sentence) for name in doubts):
            return True
        return for_relations and sum(bool(find_name(name, sentence)) for name in settled) > 1

    return "".join(filter(is_open, sentences(text))).strip()


def _combined(sure: list[Mention], later: list[Mention]) -> list[Mention]:
    """A settled name keeps its type, and gains what the later tier says of it."""
    types = {mention.name: mention.type for mention in sure}
    return sure + [
        mention.model_copy(update={"type": types.get(mention.name, mention.type)}) for mention in later
    ]
