import pytest

from neo4j_er import InputError, Resolver
from tests.building import NO_VECTORS, document, firm, person
from tests.reviewing import await_names, doubtful, graph, queue

NAMES = ["Tolvane Holdings", "北京字节跳动", "O'Brien & Sons", "Сбербанк", "भारतीय संस्थान", "AC/DC Or Not"]


def test_search_finds_any_part_and_reads_no_syntax(driver, tenant):
    er = Resolver(driver, tenant, NO_VECTORS)
    er.ingest([document("a", *map(firm, NAMES), firm("Quillex", aliases=["Big Feather"]))])
    er.for_tenant(f"{tenant}-other").ingest([document("a", firm("Tolvane Elsewhere"))])
    await_names(er)
    expected = {
        "olvan": [NAMES[0]],
        "HOLD tol": [NAMES[0]],
        "字节": [NAMES[1]],
        "o'brien": [NAMES[2]],
        "БАНК": [NAMES[3]],
        "संस्थान": [NAMES[4]],
        "AC/DC OR NOT": [NAMES[5]],
        "feath": ["Quillex"],
        '(quil* "~^': ["Quillex"],
        "*": [],
        "name:tolvane": [],
        "x " * 400: ["Quillex"],
        "z" * 1000: [],
    }
    assert {text: [entity.name for entity in er.search(text)] for text in expected} == expected


def test_overview_ranks_entities_joins_and_runs(driver, tenant):
    er = Resolver(driver, tenant, NO_VECTORS)
    mail = {"email": "zoe@b.example"}
    er.ingest(
        [
            document("a", person("Zoë Marchetti", keys=mail), firm("Tolvane Holdings")),
            document("b", person("Zoe Marchetti", keys=mail), firm("Tolvane Holdings")),
            document("c", person("Zoe Marchetti", keys=mail), firm("Quillex")),
        ]
    )
    seen = er.overview()
    assert seen.types == {"Organization": 2, "Person": 1} and seen.runs == []
    assert [entity.mention_count for entity in seen.largest] == [3, 2, 1]
    joins = sorted((event.score, event.id) for event in er.history())
    assert [(join.confidence, join.id) for join in seen.weakest_joins] == joins and len(joins) == 3
    assert er.overview(limit=1).weakest_joins == seen.weakest_joins[:1]


def test_overview_lists_a_run_and_its_undoing(driver, tenant):
    cautious, _ = doubtful(driver, tenant)
    er = cautious.for_tenant(tenant, NO_VECTORS)
    run = er.dream(all=True)
    assert run.merged
    assert [(r.id, r.merged, r.undone) for r in er.overview().runs] == [(run.id, len(run.merged), 0)]
    er.undo(run.id)
    assert [r.undone for r in er.overview().runs] == [len(run.merged)]


def test_the_queue_orders_by_edges(driver, tenant):
    er, ids = doubtful(driver, tenant)
    assert [pair.edges for pair in er.pending(order="edges")] == [2, 0, 0]
    assert queue(er, order="edges")[0] == {ids["m"], ids["margaret"]}
    assert queue(er, order="edges", offset=1) == queue(er, order="edges")[1:]
    for narrowed in ({"type": "Organization"}, {"about": ids["k"]}):
        assert queue(er, order="edges", **narrowed) == [{ids["k"], ids["kestrel"]}]
    with pytest.raises(InputError, match="confidence or edges"):
        er.pending(order="size")


def test_a_dry_split_shows_where_the_edges_go_and_changes_nothing(driver, tenant):
    er, ids = doubtful(driver, tenant)
    merge = er.merge(ids["m"], ids["margaret"])
    before = graph(er)
    for arguments, options in (((merge.id,), {}), ((merge.survivor,), {"sources": ["m"]})):
        plan = er.split(*arguments, **options, dry_run=True)
        assert {half.name: [fact.name for fact in half.facts] for half in plan.preview} == {
            "Margaret Okafor": ["Tolvane"],
            "M. Okafor": ["Quillex"],
        }
        assert graph(er) == before
    done = er.split(merge.survivor, sources=["m"])
    assert [er.show(done.kept), er.show(done.entity)] == plan.preview and er.check()
