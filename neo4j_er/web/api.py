"""What the page may ask for. Each call is made of public verbs, and its signature checks the request."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from neo4j_er import results
from neo4j_er.resolver import Resolver

_PAIRS_A_PAGE = 24
_FACTS_COMPARED = 50


class Api:
    def __init__(self, er: Resolver, actor: str | None) -> None:
        self._er, self._actor = er, actor

    def reads(self) -> list[Callable[..., object]]:
        return [
            self.stats,
            self.types,
            self.overview,
            self.queue,
            self.facts,
            self.search,
            self.entity,
            self.why,
        ]

    def writes(self) -> list[Callable[..., object]]:
        return [self.answer, self.retract, self.split, self.undo]

    def stats(self) -> results.Stats:
        return self._er.stats()

    def types(self) -> list[str]:
        return list(self._er.overview(limit=0).types)

    def overview(self) -> results.Overview:
        return self._er.overview()

    def queue(
        self,
        about: str | None = None,
        type: str | None = None,
        order: Literal["confidence", "edges"] = "confidence",
        offset: int = 0,
    ) -> list[results.PendingPair]:
        return self._er.pending(about, _PAIRS_A_PAGE, type=type, offset=offset, order=order)

    def facts(self, a: str, b: str) -> list[list[results.Fact]]:
        return [self._er.show(id, limit=_FACTS_COMPARED).facts for id in (a, b)]

    def search(self, text: str) -> list[results.Entity]:
        """Where no name has the text, `find` still knows accents, nicknames and slips."""
        return self._er.search(text) or [found.entity for found in self._er.find(text)]

    def entity(self, id: str, limit: int) -> dict[str, Any]:
        """Its history is the latest `limit` joins and every other event, the latest first."""
        entity = self._er.show(id, limit=limit)
        events = self._er.history(entity.id)[::-1]
        joins = {event.id for event in [e for e in events if e.kind == "join"][:limit]}
        return {
            "entity": entity,
            "history": [event for event in events if event.kind != "join" or event.id in joins],
            "pending": bool(self._er.pending(entity.id, 1)),
        }

    def why(self, id: str) -> results.Explanation:
        return self._er.explain(id)

    def answer(self, a: str, b: str, same: bool) -> results.Verdict:
        return (self._er.accept if same else self._er.reject)(a, b, actor=self._actor, if_pending=True)

    def retract(self, id: str) -> results.Verdict:
        return self._er.retract(id, actor=self._actor)

    def split(self, id: str, dry_run: bool, mentions: Sequence[tuple[str, str]] = ()) -> results.Split:
        return self._er.split(id, mentions, actor=self._actor, dry_run=dry_run)

    def undo(self, id: str) -> results.Run:
        return self._er.undo(id)
