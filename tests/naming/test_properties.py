from hypothesis import given, settings
from hypothesis import strategies as st

from neo4j_er.naming import compare_names, is_descriptor, is_title, parse_name
from neo4j_er.naming.dates import parse_date
from neo4j_er.naming.identifiers import is_role_address, key_in_name, mail_domain, normalize_key

PIECES = """
Mr. Mrs. Jr. the of and & , ; ( ) (ABC) - + # . ' 's Inc. ООО 株式会社 さん a A. I V II twenty one 2nd
3.1 v No. type Sam Samuel Lee North South non University Dept. US Paris α ß İ é ü Иван Ивана 北京
APIs CEO PhD @ / ²
"""
awkward = st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=6)
texts = st.text(max_size=30) | awkward.map(" ".join) | awkward.map("".join)
kinds = st.sampled_from(["person", "organization", "location", "other", "unknown"])
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@seeded
@given(texts, kinds)
def test_any_text_is_a_name_that_finds_itself(text, kind):
    name = parse_name(text, kind)
    assert name.key
    assert name.tokens
    assert all(name.tokens)
    assert name.index_keys[0] == name.search_keys[0]
    match = compare_names(name, name)
    assert (match.relation, match.conflict, match.near_twin) == ("equal", None, None)


@seeded
@given(texts, kinds, texts, kinds)
def test_comparison_is_symmetric(left, left_kind, right, right_kind):
    a, b = parse_name(left, left_kind), parse_name(right, right_kind)
    one, other = compare_names(a, b), compare_names(b, a)
    assert 0 <= one.similarity <= 1
    for field in ("relation", "similarity", "conflict", "near_twin"):
        assert getattr(one, field) == getattr(other, field)
    assert (one.left_only, one.right_only) == (other.right_only, other.left_only)
    assert one.pairs == tuple((b, a, similarity) for a, b, similarity in other.pairs)


@seeded
@given(
    texts | st.text("0123456789-/. +", max_size=12),
    st.sampled_from(["email", "phone", "url", "handle", "id"]),
)
def test_readers_answer_with_something_or_none(text, kind):
    assert "" not in (normalize_key(kind, text), mail_domain(text), key_in_name(text), parse_date(text))
    assert {is_title(text), is_descriptor(text), is_role_address(text)} <= {True, False}
