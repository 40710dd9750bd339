import subprocess
import sys

import pytest

from neo4j_er.naming import parse_name, token_rarity


@pytest.mark.parametrize(
    ("text", "kind", "tokens"),
    [
        ("The Bank of the West, Inc.", "organization", "bank west"),
        ("La Paz", "location", "la paz"),
        ("ShippingAddresses", "other", "shipping address"),
        ("JavaScript", "other", "javascript"),
        ("Stage IIIb", "other", "stage 3 b"),
        ("NF-κB", "other", "nf kappa b"),
        ("(-)-menthol", "other", "- menthol"),
        ("1,000 Islands", "location", "1000 islands"),
        ("Lakeside Spa", "organization", "lakeside spa"),
        ("Corporation", "organization", "corporation"),
        ("public corporation", "other", "public corporation"),
        ("Gates, Wilma H., III", "person", "wilma h gates 3"),
        ("Okoro JA", "person", "j a okoro"),
        ("Wei LI", "person", "wei li"),
        ("Xi Chen", "person", "xi chen"),
        ("Anna K.", "person", "anna k"),
        ("Earl Whitlock", "person", "earl whitlock"),
        ("Duke of Kent", "person", "duke kent"),
        ("Irish Prime Minister Nora Keane", "person", "nora keane"),
        ("Nora Keane, CEO", "person", "nora keane"),
        ("Nora Keane <nora@fernwood.example>", "person", "nora keane"),
        ("田中さん", "person", "田中"),
        ("हिन्दी", "other", "हिन्दी"),
        ("ガラス", "other", "ガラス"),
        ("Йошкар-Ола", "location", "йошкар ола"),
        ("🙂", "other", "🙂"),
    ],
)
def test_tokens(text, kind, tokens):
    assert parse_name(text, kind).tokens == tuple(tokens.split())


@pytest.mark.parametrize(
    ("left", "right", "kind"),
    [
        ("3 1", "31", "other"),
        ("-5 degrees", "5 degrees", "other"),
        ("Plan T", "Plant", "other"),
        ("Windows", "window", "other"),
        ("Roberts", "Robert", "unknown"),
        ("King George", "Prince George", "person"),
        ("us", "United States", "unknown"),
        ("Holland", "Netherlands", "unknown"),
        ("Грузия", "Джорджия", "location"),
        ("Granada", "Grenada", "location"),
        ("Reno NV", "Reno", "unknown"),
        ("🙂", "🙁", "other"),
    ],
)
def test_keys_stay_apart(left, right, kind):
    assert parse_name(left, kind).key != parse_name(right, kind).key


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("Nora Keane", "person", True),
        ("Henry VII", "person", True),
        ("王芳", "person", True),
        ("Fernwood", "organization", True),
        ("Nora", "person", False),
        ("Nora", "unknown", False),
        ("Ms. Keane", "person", False),
        ("N. Keane", "person", False),
        ("van Keane", "person", False),
        ("Prime Minister", "person", False),
    ],
)
def test_is_full(text, kind, expected):
    assert parse_name(text, kind).is_full is expected


@pytest.mark.parametrize(
    "text", ["nora keane", "Dr. Ekwueme", "Keane, Nora", "T. S. Wrenfield", "Irish Senator Oisin Ekwueme"]
)
def test_people_are_recognised_without_a_type(text):
    assert parse_name(text).is_personal


@pytest.mark.parametrize("text", ["Victoria Station", "Atlanta, Georgia", "Grace Period", "John Lewis plc"])
def test_things_named_after_people_are_not(text):
    assert not parse_name(text).is_personal


@pytest.mark.parametrize(
    ("text", "kind", "head", "locality"),
    [
        (
            "Dept. of Physics, Rice University, 6100 Main St, Houston, TX",
            "organization",
            "Rice University",
            ("houston",),
        ),
        ("Fernwood, Inc., Oregon, USA", "organization", "Fernwood Inc.", ()),
        ("Paris, Lamar County", "location", "Paris", ("lamar", "county")),
        ("Fernwood, Inc.", "organization", "", ()),
    ],
)
def test_segments(text, kind, head, locality):
    name = parse_name(text, kind)
    assert (name.head, name.locality) == (head, locality)


@pytest.mark.parametrize(
    ("left", "right"), [("Coastal Ports Authority", "Central Planning Agency"), ("山西", "陕西")]
)
def test_equal_initials_or_sounds_do_not_meet(left, right):
    assert not set(parse_name(left).search_keys) & set(parse_name(right).index_keys)


def test_rarity_knows_common_surnames():
    assert token_rarity("the") < token_rarity("Zhang") == token_rarity("nguyen") < token_rarity("wrenfield")


def test_every_process_gives_the_same_result(monkeypatch):
    names = [("Al Keane", "person"), ("Calif.", "location"), ("株式会社みどり", "organization")]
    code = f"from neo4j_er.naming import parse_name; print(ascii([parse_name(*n) for n in {names!a}]))"
    for seed in ("1", "2"):
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        output = subprocess.check_output([sys.executable, "-c", code], text=True)
        assert output.strip() == ascii([parse_name(*name) for name in names])
