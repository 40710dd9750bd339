import pytest

from neo4j_er import Error
from tests.building import document, firm, person
from tests.inspecting import assert_sound, dump, ingest

SAID = [
    document(
        source, person("Odile Farrant", keys={"email": "o@b.example"}), firm(name), relations=[(0, "runs", 1)]
    )
    for source, name in zip("ab", ["Brelix", "Quorvane"], strict=True)
]


@pytest.mark.parametrize("suffix", [" ", "/x", "\0", "`'\"{}", "😀"])
def test_tenants_with_like_names_share_nothing(plain, suffix):
    other = plain.for_tenant(plain.tenant + suffix)
    ingest(plain, *SAID)
    before = dump(plain)
    assert (other.find("Odile Farrant"), other.stats().entities, other.history()) == ([], 0, [])
    assert set(ingest(other, *SAID)).isdisjoint(ingest(plain, *SAID))
    other.dream(all=True)
    other.rebuild()
    other.forget(source="a")
    other.forget(everything=True)
    assert dump(plain) == before


def test_no_verb_reaches_another_tenant_by_its_ids(plain, wary):
    a, b = ingest(wary, *SAID)
    run = plain.dream()
    (joined,) = ingest(plain, {**SAID[0], "source": "only here"})
    c, d = (plain.find(name)[0].entity.id for name in ("Brelix", "Quorvane"))
    verdict, event = plain.reject(c, d), run.merged[0].event
    mention = plain.show(joined).mentions[0].id
    other = plain.for_tenant(plain.tenant + "-other")
    own, _ = ingest(other, *SAID)
    before = dump(plain), dump(other)
    calls = [
        *((verb, id) for verb in ("show", "history", "pending") for id in (a, b)),
        *((verb, *ids) for verb in ("merge", "accept", "reject", "explain") for ids in ((c, d), (own, c))),
        *((verb, id) for verb in ("split", "explain") for id in (event, mention)),
        ("split", a, [("a", "m0")]),
        ("explain", ("only here", "m0")),
        ("rename", a, "Mine"),
        ("drop_alias", a, "Odile"),
        ("revoke", verdict.id),
        ("undo", run.id),
    ]
    for verb, *arguments in calls:
        with pytest.raises(Error) as refusal:
            getattr(other, verb)(*arguments)
        assert "Farrant" not in str(refusal.value)
    with pytest.raises(Error):
        other.forget(entity=a)
    assert len(other.answer([(c, d, True), (own, c, False)]).refused) == 2
    assert other.forget(source="only here").sources == other.forget(prefix="only").sources == 0
    assert {found.entity for found in other.history(since="2000-01-01")} <= {own}
    assert (dump(plain), dump(other)) == before
    assert_sound(plain)
