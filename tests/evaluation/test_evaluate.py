from pathlib import Path

import pytest

from neo4j_er import Config, ConfigError, EmbedderError, InputError, Resolver

PAIRS = Path(__file__).parents[1] / "data" / "pairs.tsv"
PLAIN = Config(embedder={"backend": "none"})


@pytest.fixture
def er(driver, tenant):
    return Resolver(driver, tenant, PLAIN)


def documents(*names):
    return [
        {"source": f"d{i}", "mentions": [{"id": "m", "name": n, "type": "Organization"}]}
        for i, n in enumerate(names)
    ]


def gold(labels):
    return {(f"d{index}", "m"): label for index, label in enumerate(labels)}


def test_pairs_give_the_figures_that_their_outcomes_imply(er):
    result = er.evaluate(
        [
            ("Nordhaven Ltd", "NORDHAVEN LTD", True, "Organization"),
            ("Quillon Works", "Quillon Works", "no", "Organization"),
            ("Gate 214", "Gate 215", "yes", "Location"),
            ("Velmora", "Tashkent Radiators", 1, "Organization"),
            ("Ardent Mill", "Oskar Bakery", False, "Organization"),
        ]
    )
    assert (result.measure, result.labels, result.precision, result.recall) == ("pair", 5, 1 / 2, 1 / 3)
    assert (result.b_cubed_precision, result.b_cubed_recall) == pytest.approx((0.9, 0.8))
    assert result.blocking_recall < 1
    assert [(m.kind, m.left, m.cause.split(":")[0]) for m in result.worst] == [
        ("wrong merge", "Quillon Works", "labelled apart"),
        ("missed", "Gate 214", "veto"),
        ("missed", "Velmora", "never a candidate"),
    ]


def test_pairs_do_not_disturb_one_another(er):
    short = [
        ("J. Whitcombe", f"{given} Whitcombe", "linked", "Person") for given in ("Joanna", "James", "Judith")
    ]
    alone = [er.evaluate([pair]) for pair in short]
    together = er.evaluate(short)
    assert together.queue == sum(result.queue for result in alone)
    assert together.mistakes == 0 and together.blocking_recall == 1


def test_the_queue_and_its_true_share(er):
    cautious = er.for_tenant(
        er.tenant, Config(embedder={"backend": "none"}, matching={"join": 1, "review": 0.05})
    )
    labels = ("same", "linked", "review", "apart", "distinct")
    result = cautious.evaluate([("Joanna Whitcombe", "J. Whitcombe", label, "Person") for label in labels])
    assert (result.queue, result.queue_true, result.recall) == (5, 0.5, 0)
    assert [m.kind for m in result.worst] == ["missed", "needless review"]


def test_a_gold_run_is_measured_and_leaves_nothing(er, cypher, monkeypatch):
    scratch = spy_on_scratch(er, monkeypatch)
    names = ("Nordhaven Ltd", "NORDHAVEN LTD", "Nordhaven Ltd.", "Velmora", "Tashkent Radiators", "it")
    result = er.evaluate(gold("aabccc"), documents(*names))
    assert (result.measure, result.labels) == ("b_cubed", 6)
    assert (result.pair_precision, result.pair_recall, result.blocking_recall) == (1 / 3, 1 / 4, 1 / 4)
    assert (result.precision, result.recall) == pytest.approx((14 / 18, 4 / 6))
    assert [(m.kind, m.pairs, m.right_mention) for m in result.worst] == [
        ("wrong merge", 2, ("d2", "m")),
        ("missed", 3, ("d4", "m")),
    ]
    assert cypher("MATCH (n) WHERE n.er_tenant IN $names RETURN n", names=[er.tenant, *scratch]) == []


def test_the_scratch_tenant_is_erased_after_a_failure(er, cypher, monkeypatch):
    scratch = spy_on_scratch(er, monkeypatch)

    def interrupted(self):
        assert self.stats().mentions == 2
        raise KeyboardInterrupt

    monkeypatch.setattr(Resolver, "dream", interrupted)
    with pytest.raises(KeyboardInterrupt):
        er.evaluate(gold("ab"), documents("Velmora", "Nordhaven"))
    assert cypher("MATCH (n) WHERE n.er_tenant IN $names RETURN n", names=scratch) == []


def spy_on_scratch(er, monkeypatch):
    names, for_tenant = [], er.for_tenant
    monkeypatch.setattr(er, "for_tenant", lambda name, config: names.append(name) or for_tenant(name, config))
    return names


def test_the_tenants_own_config_is_used_and_another_may_be_tried(driver, tenant):
    Resolver(driver, tenant, Config.preset("exact")).ingest(documents("Velmora"))
    typo = [("Joanna Thistlewood", "Joanna Thistelwood", "linked", "Person")]
    assert Resolver(driver, tenant).evaluate(typo).mistakes == 1
    assert Resolver(driver, tenant, PLAIN).evaluate(typo).mistakes == 0


def test_the_resolvers_embedder_is_used(driver, tenant):
    class Broken:
        def embed(self, texts):
            raise RuntimeError("out of order")

    with pytest.raises(EmbedderError, match="out of order"):
        Resolver(driver, tenant, embedder=Broken()).evaluate([("Velmora", "Nordhaven", False)])


def test_an_embedder_object_is_never_silently_replaced(driver, tenant):
    class Flat:
        name = "Flat"

        def embed(self, texts):
            return [[1.0, 0.0]] * len(texts)

    Resolver(driver, tenant, embedder=Flat()).ingest(documents("Velmora"))
    with pytest.raises(ConfigError, match="Flat"):
        Resolver(driver, tenant).evaluate([("Velmora", "Nordhaven", False)])


@pytest.mark.parametrize(
    ("labels", "given", "message"),
    [
        ([], None, "no labelled pairs"),
        ([("a", "b")], None, "a labelled pair is"),
        (gold("a"), None, "need the documents"),
        (gold("ab"), documents("x"), "no mention"),
        (gold([None]), documents("x"), "no mention an entity"),
        (gold("a"), documents("x") + documents("y"), "two documents"),
        (gold("a"), documents(" "), "is blank"),
    ],
)
def test_labels_that_would_mislead_are_refused(er, labels, given, message):
    with pytest.raises(InputError, match=message):
        er.evaluate(labels, given)


def test_tuned_bands_give_what_tuning_promised(driver, tenant):
    own = Config(embedder={"backend": "none"}, identity={"fixed_properties": ["hull_number"]})
    er = Resolver(driver, tenant, own)
    tuning = er.tune(PAIRS, precision=0.99)
    result = er.for_tenant(tenant, tuning.config).evaluate(PAIRS)
    assert (result.precision, result.recall) == (tuning.chosen.precision, tuning.chosen.recall)
    assert result.precision >= 0.99 and tuning.least_precision < result.precision
    assert tuning.config.identity == own.identity and tuning.config.matching.join == tuning.join


WORDS = [
    start + end
    for start in ("Vel", "Nor", "Quil", "Tash", "Brom", "Zed")
    for end in ("mora", "dwick", "thorpe", "ganic")
]


def test_tuning_on_gold_agrees_with_evaluating_it(er):
    names = [f"{word} {kind}" for word in WORDS for kind in ("Foundry Ltd", "FOUNDRY")]
    labels = gold(index // 2 for index in range(len(names)))
    tuning = er.tune(labels, documents(*names), precision=0.95)
    result = er.for_tenant(er.tenant, tuning.config).evaluate(labels, documents(*names))
    assert (result.precision, result.recall) == pytest.approx((tuning.chosen.precision, tuning.chosen.recall))
    assert result.recall > 0.9


def test_a_precision_out_of_reach_gives_a_curve_and_no_config(er):
    tuning = er.tune([(word, word, same, "Organization") for word in WORDS for same in (True, False)])
    assert tuning.config is tuning.join is None
    assert {point.precision for point in tuning.curve} == {0.5}


def test_standing_verdicts_serve_as_labels(er):
    people = [{"name": f"{given} {word}", "type": "Person"} for word in WORDS for given in ("Joanna", "J.")]
    cautious = er.for_tenant(
        er.tenant, Config(embedder={"backend": "none"}, matching={"join": 1, "review": 0.05})
    )
    cautious.ingest({"source": f"d{index}", "mentions": [person]} for index, person in enumerate(people))
    with pytest.raises(InputError, match=r"too few labels .* 0 that are the same"):
        cautious.tune()
    pairs = cautious.pending(limit=22)
    answers = cautious.answer((pair.left.id, pair.right.id, index < 11) for index, pair in enumerate(pairs))
    cautious.revoke(next(verdict.id for verdict in answers.verdicts if not verdict.same))
    tuning = cautious.tune(precision=0.5)
    assert tuning.labels == 21 and tuning.chosen.recall == 1
    assert tuning.join == pytest.approx(pairs[10].confidence, abs=0.05)
