"""`show` and `explain`."""

from typing import TYPE_CHECKING

from neo4j_er.cli.names import entity_id
from neo4j_er.cli.options import DEFAULTS, Options
from neo4j_er.cli.output import print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import Cell, heading, ident, line, say, suggest, text
from neo4j_er.cli.views import fact_cells, named, plain, print_entity, print_evidence, said, score
from neo4j_er.errors import InputError

if TYPE_CHECKING:
    from neo4j_er.results import EntityDetails, Snippet


def show(entity: str, /, *, limit: int = 20, options: Options = DEFAULTS) -> None:
    """Show an entity with its facts and mentions.

    Args:
        entity: The entity's id or exact name.
        limit: The most facts, and the most mentions, to show.
    """
    with options.connect() as er:
        details = er.show(entity_id(er, entity), limit=limit)
    print_json(details) if options.json else _print_details(details, options)


def explain(
    id: str | None = None,
    other: str | None = None,
    /,
    *,
    mention: tuple[str, str] | None = None,
    options: Options = DEFAULTS,
) -> None:
    """Show the evidence for two entities, or for a mention's join.

    Args:
        id: An entity's id or exact name, or the id of a join.
        other: The other entity's.
        mention: A mention, as SOURCE ID.
    """
    subject = mention or id
    if subject is None or (mention and id):
        raise InputError("explain takes two entities, or the id of a join, or --mention SOURCE ID")
    with options.connect() as er:
        if id and other:
            subject, other = entity_id(er, id), entity_id(er, other)
        explanation = er.explain(subject, other)
        if options.json:
            return print_json(explanation)
        sides = [er.show(side, limit=0) for side in (explanation.left, explanation.right)[other is None :]]
    if other is None:
        say("The mention ", ident(explanation.left), ", in")
    table([(named(side), ident(side.id)) for side in sides])
    say()
    print_evidence(explanation.evidence)
    rows: list[tuple[str, Cell]] = [
        ("veto", explanation.veto and text(explanation.veto, "red")),
        ("verdict", explanation.verdict and ident(explanation.verdict)),
        ("confidence", score(explanation.confidence)),
        ("outcome", text(explanation.outcome, "bold")),
        ("algorithm", explanation.algorithm),
    ]
    say()
    return table([(text(label, "dim"), value) for label, value in rows if value], indent=2)


def _print_details(details: "EntityDetails", options: Options) -> None:
    print_entity(details)
    if details.other_values:
        heading("Other values")
        values = details.other_values.items()
        table([(n, plain(o.value), text(o.source, "dim")) for n, others in values for o in others], indent=2)
    if details.facts:
        heading("Facts")
        table([fact_cells(fact) for fact in details.facts], indent=2, lead=3)
    if details.mentions:
        shown = len(details.mentions)
        heading(
            "Mentions"
            if shown == details.mention_count
            else f"Mentions ({shown} of {details.mention_count:,})"
        )
        table(map(_mention_cells, details.mentions), indent=2, lead=2)
    if len(details.mentions) > 1:
        latest = max(mention.id for mention in details.mentions)
        suggest(
            ("Why one joined", options.command("explain", latest)),
            ("Take one out", options.command("split", "MENTION")),
            ("Its joins and merges", options.command("history", details.id)),
        )


def _mention_cells(mention: "Snippet") -> tuple[Cell, ...]:
    words = said(mention) if mention.context or mention.description else None
    return ident(mention.id), line(mention.name, text(f" in {mention.source}", "dim")), words
