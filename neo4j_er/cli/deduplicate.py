"""`deduplicate`."""

from typing import TYPE_CHECKING

from neo4j_er.cli.export import print_assignments
from neo4j_er.cli.options import Files, Json, Options, Preset
from neo4j_er.cli.output import by_source, print_json
from neo4j_er.cli.reader import USUAL, Reader
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import counted, excerpt, say, text
from neo4j_er.errors import InputError

if TYPE_CHECKING:
    from neo4j_er.operations.deduplicate import Deduplicated

_SHOWN = 20


def deduplicate(
    files: Files,
    /,
    *,
    assignments: bool = False,
    spreadsheet: bool = False,
    reader: Reader = USUAL,
    config: str | None = None,
    preset: Preset = None,
    json: Json = False,
) -> None:
    """Resolve documents in memory, with no database.

    Args:
        assignments: Print CSV with the columns source, mention and entity.
        spreadsheet: With --assignments, put ' before a cell that a spreadsheet would run as a formula.
        config: A TOML config.
    """
    from neo4j_er.operations import deduplicate as operation

    if assignments and json:
        raise InputError("give --assignments or --json, not both; the JSON includes the assignments")

    def show(result: "Deduplicated") -> None:
        if assignments:
            print_assignments(((*key, entity) for key, entity in result.assignments.items()), spreadsheet)
        else:
            (_print_json if json else _print_summary)(result)

    settings = Options(config=config, preset=preset).load_config()
    try:
        show(operation.deduplicate(reader.read(files), settings))
    except operation.DocumentsRefused as error:
        show(error.result)
        raise


def _print_json(result: "Deduplicated") -> None:
    print_json(
        {
            "entities": result.entities,
            "relations": result.relations,
            "pending": result.pending,
            "assignments": by_source(result.assignments),
            "set_aside": by_source(result.set_aside),
            "set_aside_relations": by_source(result.set_aside_relations),
        }
    )


def _print_summary(result: "Deduplicated") -> None:
    entities = counted(len(result.entities), "entity", "entities")
    made = f"{entities} and {counted(len(result.relations), 'relation')}"
    say(counted(len(result.assignments), "mention"), " gave ", text(made, "bold"))
    say(f"{counted(len(result.pending), 'doubtful pair')}, {len(result.set_aside):,} set aside")
    largest = sorted(result.entities, key=lambda entity: -entity.mention_count)[:_SHOWN]
    rows = [(e.mention_count, e.name, e.type, excerpt(", ".join(e.aliases), 80)) for e in largest]
    say()
    table(rows, ("Mentions", "Name", "Type", "Aliases"))
    say(text("--json prints everything.", "dim"))
