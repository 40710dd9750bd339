import pytest

from neo4j_er.naming import is_descriptor, is_title


@pytest.mark.parametrize(
    ("text", "title", "descriptor"),
    [
        ("Mr.", True, False),
        ("Prime Minister", True, False),
        ("the prince", True, True),
        ("the young prince", False, True),
        ("her father", True, True),
        ("my dentist", False, True),
        ("old man", False, True),
        ("Prince Igor", False, False),
        ("The Little Prince", False, False),
        ("My Chemical Romance", False, False),
        ("Stephen King", False, False),
        ("", False, False),
    ],
)
def test_titles_and_descriptors(text, title, descriptor):
    assert (is_title(text), is_descriptor(text)) == (title, descriptor)
