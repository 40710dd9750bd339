"""`extract`."""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from neo4j_er.cli.options import Encoding, Json, Options
from neo4j_er.cli.output import print_json_array, print_json_lines
from neo4j_er.errors import InputError

if TYPE_CHECKING:
    from neo4j_er.extraction import Extractor


def extract(
    files: Annotated[list[str], Parameter(help="Files of plain text; - is standard input.")],
    /,
    *,
    spacy: str | None = None,
    gliner: str | None = None,
    llm: str | None = None,
    llm_url: str | None = None,
    chunk_size: int = 1200,
    encoding: Encoding = "utf-8",
    config: str | None = None,
    json: Json = False,
) -> None:
    """Turn plain text into documents, one a line, for `ingest -`.

    The tiers that you name run cheapest first, each on what the one before left open.
    With none named, spaCy runs with en_core_web_sm.

    Args:
        spacy: A spaCy pipeline, such as en_core_web_sm.
        gliner: A GLiNER model, such as urchade/gliner_small-v2.1.
        llm: A language model's name at --llm-url.
        llm_url: An OpenAI-compatible endpoint. Its key, if any, is read from NEO4J_ER_LLM_API_KEY.
        chunk_size: The most characters that one document covers.
        config: A TOML config, whose ontology says what to look for.
    """
    from neo4j_er import extraction

    settings = Options(config=config).load_config()
    # All are read first, so that a bad name costs no model's time.
    texts = {source: _read(source, encoding) for source in files}
    extractor = _cascade(spacy, gliner, llm, llm_url)
    documents = (
        document.model_dump(exclude_defaults=True)
        for source, text in texts.items()
        for document in extraction.extract(text, source, extractor, settings, chunk_size)
    )
    (print_json_array if json else print_json_lines)(documents)


def _read(file: str, encoding: str) -> str:
    from neo4j_er.formats.text import BOM, checked_encoding, is_undecoded, name_of, not_text, open_text

    checked_encoding(encoding)
    with open_text(file, encoding) as opened:
        text = opened.read()
    if is_undecoded(text):
        raise InputError(f"{name_of(file)}: {not_text(encoding)}")
    return text.lstrip(BOM)


def _cascade(spacy: str | None, gliner: str | None, llm: str | None, llm_url: str | None) -> "Extractor":
    from neo4j_er.extraction import Cascade, GlinerExtractor, LLMExtractor, SpacyExtractor

    if bool(llm) != bool(llm_url):
        raise InputError("--llm and --llm-url go together: a model's name, and the endpoint that serves it")
    tiers: list[Extractor] = []
    if spacy:
        tiers.append(SpacyExtractor(spacy))
    if gliner:
        tiers.append(GlinerExtractor(gliner))
    if llm and llm_url:
        tiers.append(LLMExtractor(llm_url, llm))
    return Cascade(*tiers) if tiers else SpacyExtractor()
