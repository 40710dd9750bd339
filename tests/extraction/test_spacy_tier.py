import pytest

from neo4j_er.errors import ExtractionError
from neo4j_er.extraction import SpacyExtractor, Wanted

pytestmark = pytest.mark.extras
TEXT = "Dr. Maria Lopez joined Microsoft in 2019. Her team moved to the United States."


@pytest.fixture(scope="module")
def extractor():
    return SpacyExtractor()


def test_finds_the_wanted_types_in_the_users_spelling(extractor):
    found = extractor.extract(TEXT, Wanted(("person", "Company", "Place")))
    assert [(m.name, m.type) for m in found.mentions] == [
        ("Maria Lopez", "person"),
        ("Microsoft", "Company"),
        ("United States", "Place"),
    ]
    assert found.mentions[0].context == "Dr. Maria Lopez joined Microsoft in 2019."
    assert found.unable == Wanted(())


def test_leaves_out_other_types_and_says_what_it_cannot_do(extractor):
    found = extractor.extract(TEXT, Wanted(("Date", "Drug"), ("TREATS",)))
    assert [(m.name, m.type) for m in found.mentions] == [("2019", "Date")]
    assert found.unable == Wanted(("Drug",), ("TREATS",))


def test_a_proper_noun_without_a_label_is_doubtful(extractor):
    found = extractor.extract("We talked to God about it.", Wanted(("Person",)))
    assert [(m.name, m.type, m.confidence) for m in found.mentions] == [("God", None, 0.5)]


def test_a_missing_pipeline_is_an_error(tmp_path):
    with pytest.raises(ExtractionError, match="spacy download"):
        SpacyExtractor(str(tmp_path / "absent"))
