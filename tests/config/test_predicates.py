import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neo4j_er.config import Config
from neo4j_er.config.predicates import Folded, _vocabulary

OURS = {"EXTRACTED_FROM", "MENTIONED_IN", "ASSERTS", "SAME_AS", "MERGED_INTO"}
SMALL_WORDS = ["is", "has", "not", "a", "the", "by", "ex", "did", "been", "`", "ß", "no", "longer"]
fold = Config().predicates.fold


def type_of(predicate):
    return fold(predicate).edges[0][0]


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("WORKS_AT", "works at|WORKS_AT|worksAt| Worked  at |is working at|has worked at|works for|就职于"),
        ("DEVELOPS", "develop|developed|developing|Develops|has developed|did develop|开发|разработал"),
        ("DESIGNS", "design|designed|designing|is designing"),
        ("LEADS", "lead|led|leading"),
        ("BORN", "born|was born"),
        ("TEACHES", "teach|taught|teaching"),
        ("FOUNDED", "founded|founds|founder of"),
        ("FOUND_IN", "found in|is found in"),
        ("LOCATED_IN", "located in|isLocatedIn|was located in|ｌｏｃａｔｅｄ　ｉｎ"),
        ("ACQUIRED_BY", "acquired by|was acquired by|has been acquired by"),
        ("PROVIDES_SERVICES_TO", "provided services to|provide services to"),
        ("CEO_OF", "CEO of|is the CEO of|isCEOOf|was CEO of"),
        ("NOT_WORKS_AT", "does not work at|doesn't work at|didn’t work for|is not working at"),
        (
            "FORMER_WORKS_AT",
            "formerly worked at|no longer works at|former employee of|is a former employee of",
        ),
        ("FORMER_SPOUSE_OF", "ex-wife of|was previously married to"),
        ("IS_A", "is a|IS_A|was a|is an"),
        ("OPERATING_SYSTEM", "operating system"),
        ("MANAGING_DIRECTOR_OF", "is managing director of"),
        ("ВСТРЕТИЛ", "встретил"),
        ("पढ़ता_है", "पढ़ता है"),
    ],
)
def test_spellings_of_one_predicate(expected, spellings):
    assert {fold(spelling).edges for spelling in spellings.split("|")} == {((expected, False),)}


@pytest.mark.parametrize(
    "predicates",
    [
        "acquired|acquired by|did not acquire|was not acquired by|will acquire|may acquire|was acquired",
        "CEO of|former CEO of|not CEO of|has CEO",
        "fired|was fired|never fired",
        "reports to|was reported to",
        "sells to|was sold to",
        "uses for|used for",
        "sponsor|sponsored|sponsored by",
        "author|authored",
        "found|founded",
        "has part|parts",
        "开发|不开发|被开发",
        "is|is not",
        "=|!=|>|<",
        "x" * 200 + "a|" + "x" * 200 + "b",
    ],
)
def test_meaning_is_kept(predicates):
    different = predicates.split("|")
    assert len(set(map(fold, different))) == len(different)


def test_symmetric_and_inverse():
    assert fold("married to") == fold("spouse_of") == Folded((("SPOUSE_OF", False),), True)
    assert fold("former spouse of").symmetric
    assert fold("parent_of") == Folded((("PARENT_OF", False),), False)
    assert fold("child_of") == Folded((("PARENT_OF", True),), False)
    assert fold("is not a child of").edges == (("NOT_PARENT_OF", True),)
    both = Config(predicates={"both_directions": True}).predicates.fold
    assert both("child of").edges == (("PARENT_OF", True), ("CHILD_OF", False))
    assert both("develops") == fold("develops")


def test_the_users_tables_extend_and_win():
    own = Config(
        predicates={
            "synonyms": {
                "TREATS": ["cures"],
                "EMPLOYED_BY": ["works at"],
                "WIFE_OF": [],
                "LEFT": ["ex-member of"],
            },
            "symmetric": ["duels"],
            "inverses": {"child of": "parent of", "acquired": "acquired by", "friend of": "befriended by"},
            "naming": ["trades as"],
        }
    ).predicates
    assert own.fold("cured") == own.fold("治疗") == Folded((("TREATS", False),), False)
    assert own.fold("worked for").edges == (("EMPLOYED_BY", False),)
    assert own.fold("wife of") == Folded((("WIFE_OF", False),), False)
    assert own.fold("former member of").edges == (("LEFT", False),)
    assert own.fold("dueled").symmetric
    assert own.fold("parent of").edges == (("CHILD_OF", True),)
    assert own.fold("was acquired by").edges == (("ACQUIRED", True),)
    assert not own.fold("friend of").symmetric
    assert own.is_naming("TRADES_AS")
    assert own.fold("develop") == fold("develop")


def test_naming_predicates():
    is_naming = Config().predicates.is_naming
    assert all(
        is_naming(type_of(predicate))
        for predicate in ["also known as", "SAME_AS", "aka", "formerly known as", "short for"]
    )
    assert not any(is_naming(type_of(predicate)) for predicate in ["knows", "not the same as", "known for"])


def test_the_built_in_vocabulary_contradicts_itself_nowhere():
    restated = Config(predicates=_vocabulary()).predicates
    for name, synonyms in _vocabulary()["synonyms"].items():
        assert {restated.fold(synonym) for synonym in synonyms} <= {fold(name)}


@pytest.mark.parametrize("ours", sorted(OURS))
def test_our_own_types_get_another_name(ours):
    claimed = Config(predicates={"synonyms": {ours: ["links"]}}).predicates
    assert {type_of(ours), type_of(ours.lower()), claimed.fold("links").edges[0][0]} == {f"STATED_{ours}"}


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(max_size=150) | st.lists(st.sampled_from(SMALL_WORDS)).map(" ".join))
def test_any_text_gives_a_safe_type(predicate):
    name = type_of(predicate)
    assert 0 < len(name) <= 100
    assert name not in OURS
    assert not set(name) & set("\0`\\ ")
