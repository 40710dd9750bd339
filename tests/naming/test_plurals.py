import pytest

from neo4j_er.naming.plurals import singular

SINGULARS = {
    "policies": "policy", "movies": "movie", "boxes": "box", "doses": "dose", "lenses": "lens",
    "heroes": "hero", "shoes": "shoe", "menus": "menu", "viruses": "virus", "hypotheses": "hypothesis",
    "gallstones": "gallstone", "phosphodiesterases": "phosphodiesterase", "vertices": "vertex",
    "taxes": "tax",
}  # fmt: skip


@pytest.mark.parametrize(("plural", "expected"), SINGULARS.items())
def test_plural(plural, expected):
    assert singular(plural) == singular(expected) == expected


@pytest.mark.parametrize("word", ["status", "analysis", "glass", "news", "athens", "texas", "blues", "gas"])
def test_no_plural(word):
    assert singular(word) == word
