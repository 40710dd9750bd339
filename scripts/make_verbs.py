"""Writes neo4j_er/data/predicates/verbs.txt. Needs the `vocabulary` extra."""

from pathlib import Path

from lemminflect import getAllInflections
from wordfreq import top_n_list, word_frequency

HEADER = """\
# English verbs: base, third person, past, participle, gerund. Variants are parted by a slash.
# A base that ends in * is mostly a noun. Written by scripts/make_verbs.py from lemminflect (MIT licence),
# whose forms come from the SPECIALIST Lexicon of the US National Library of Medicine.
"""
COMMONEST_WORDS = 40_000
VERBAL_SHARE = 0.05


def row(base: str) -> str | None:
    forms = getAllInflections(base, upos="VERB")
    if base in ("be", "have", "do") or not {"VBZ", "VBD", "VBG"} <= forms.keys():
        return None
    columns = [forms["VBZ"], forms["VBD"], forms.get("VBN", forms["VBD"]), forms["VBG"]]
    columns = [tuple(filter(str.isalpha, column)) for column in columns]
    if not all(columns):
        return None
    verbal = sum(word_frequency(form, "en") for form in sorted({*columns[1], *columns[2], *columns[3]}))
    is_noun = getAllInflections(base, upos="NOUN") and verbal < VERBAL_SHARE * word_frequency(base, "en")
    return " ".join([base + "*" * bool(is_noun), *map("/".join, columns)]) if verbal else None


if __name__ == "__main__":
    words = [word for word in top_n_list("en", COMMONEST_WORDS) if word.isascii() and word.isalpha()]
    rows = filter(None, map(row, (word for word in words if len(word) > 1)))
    target = Path(__file__).parent.parent / "neo4j_er" / "data" / "predicates" / "verbs.txt"
    target.write_text(HEADER + "\n".join(rows) + "\n", encoding="utf-8")
