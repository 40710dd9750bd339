"""One spelling for words that have several: & and "and", Dept. and Department, centre and center."""

from neo4j_er.naming.vocabulary import standard_forms

_STANDARD = standard_forms("standard_words")


def standard_words(words: list[str]) -> list[str]:
    """The words in their standard spelling, without a leading article. A lone word stays as it is."""
    if len(words) < 2:
        return words
    words = [_STANDARD.get(word, word) for word in (words[1:] if words[0] == "the" else words)]
    if words[0] == "st" and len(words) > 1:
        words[0] = "saint"
    return words
