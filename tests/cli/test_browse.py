from tests.reviewing import await_names


def test_search_and_overview(cli, er, ids):
    await_names(er)
    assert [entity["id"] for entity in cli("search", "zed", "--json").json] == [ids["zoe"]]
    assert ids["james"] in cli("search", "ames").out and "No name" in cli("search", "qqq").out
    assert cli("overview", "--json").json["largest"][0]["id"] == ids["zoe"]
    assert "Least certain joins" in cli("overview").out


def test_an_actors_verdicts_are_listed_and_retracted(cli, follow, er, ids):
    verdict = er.accept(ids["short"], ids["joanna"], actor="bot")
    listed = cli("verdicts", "--by", "bot")
    assert verdict.id in listed.out and len(cli("verdicts", "--json").json) == 2
    assert "Retracted 1 verdict." in follow(listed, "Take them all back").out
    assert er.show(ids["short"]).mention_count == 1 and len(er.verdicts()) == 1
    assert "already" in cli("retract", verdict.id, code=1).err
    assert "--by" in cli("retract", code=1).err
