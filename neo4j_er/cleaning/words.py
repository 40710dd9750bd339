"""The word classes in data/cleaning."""

import tomllib

from neo4j_er.config.files import DATA

WORDS = {
    name: frozenset(words.split())
    for name, words in tomllib.loads((DATA / "cleaning" / "words.toml").read_text("utf-8")).items()
}
