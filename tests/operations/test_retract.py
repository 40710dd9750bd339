import runpy
from pathlib import Path

import pytest

from neo4j_er import Conflict, NotFound
from tests.reviewing import doubtful, graph, queue

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "auto_review.py"))


@pytest.mark.parametrize("verb", ["accept", "reject"])
def test_retracting_restores_the_entities_and_the_question(driver, tenant, verb):
    er, ids = doubtful(driver, tenant)
    pair, before = {ids["m"], ids["margaret"]}, list(er.export())
    verdict = getattr(er, verb)(*pair)
    assert pair not in queue(er)
    retracted = er.retract(verdict.id)
    assert {retracted.left, retracted.right} == pair and pair in queue(er)
    assert sorted(map(str, er.export())) == sorted(map(str, before))
    assert (er.verdicts(), er.stats().rejected) == ([], 0) and er.check()
    er.dream()
    assert pair in queue(er)
    with pytest.raises(Conflict, match="already"):
        er.retract(verdict.id)
    with pytest.raises(NotFound):
        er.for_tenant(f"{tenant}-other").retract(verdict.id)


def test_retracting_brings_rivals_back(driver, tenant):
    er, _ = doubtful(driver, tenant)
    names = ("Ines Varga", "Imre Varga", "I. Varga")
    ines, imre, short = (er.resolve(name, "Person").id for name in names)
    er.reject(ines, imre)
    assert {short, imre} in queue(er)
    verdict = er.accept(short, ines)
    assert queue(er, about=imre) == []
    er.retract(verdict.id)
    assert {short, imre} in queue(er) and {short, ines} in queue(er)


def test_another_verdict_for_the_merge_stops_a_retraction(driver, tenant):
    er, ids = doubtful(driver, tenant)
    first = er.accept(ids["j"], ids["joanna"])
    er.accept(ids["m"], ids["margaret"])
    bridge = er.accept(ids["joanna"], ids["margaret"])
    second = er.accept(ids["j"], ids["m"])
    before = graph(er)
    with pytest.raises(Conflict, match=second.id):
        er.retract(bridge.id)
    assert graph(er) == before and first.id in [verdict.id for verdict in er.verdicts()]


@pytest.mark.parametrize(("first", "said"), [("accept", "the same"), ("reject", "different")])
def test_the_second_reviewer_is_told_who_answered(driver, tenant, first, said):
    er, ids = doubtful(driver, tenant)
    getattr(er, first)(ids["j"], ids["joanna"], actor="ana", if_pending=True)
    before = graph(er)
    for verb in (er.accept, er.reject):
        with pytest.raises(Conflict, match=f"'ana' said that they are {said}"):
            verb(ids["joanna"], ids["j"], actor="ben", if_pending=True)
        with pytest.raises(Conflict, match="does not wait"):
            verb(ids["m"], ids["k"], if_pending=True)
    assert graph(er) == before


def test_the_example_takes_back_one_actors_verdicts(driver, tenant):
    er, ids = doubtful(driver, tenant)
    own = er.reject(ids["k"], ids["kestrel"], actor="ana")
    waiting = sorted(map(sorted, queue(er)))
    (by_rule,) = EXAMPLE["review"](er, EXAMPLE["same_office"], "bot")
    assert by_rule.same and er.show(ids["j"]).id == er.show(ids["joanna"]).id
    assert EXAMPLE["review"](er, EXAMPLE["asking"](lambda prompt: "Unsure"), "bot") == []
    (by_model,) = EXAMPLE["review"](er, EXAMPLE["asking"](lambda prompt: " No.\n"), "bot")
    assert not by_model.same and [v.id for v in er.verdicts("bot")] == [by_model.id, by_rule.id]
    assert len(EXAMPLE["retract"](er, "bot")) == 2
    assert [v.id for v in er.verdicts()] == [own.id] and sorted(map(sorted, queue(er))) == waiting
