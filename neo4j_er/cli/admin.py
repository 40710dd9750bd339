"""`stats`, `check`, `rebuild` and `config`."""

from neo4j_er.cli.options import DEFAULTS, Options
from neo4j_er.cli.output import print_json, print_text, unicode_escaped
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import counted, ident, say, suggest, text

_PROJECTION = 2  # The invariant that an entity is what its mentions give.


def stats(*, options: Options = DEFAULTS) -> None:
    """Count what the tenant holds."""
    with options.connect() as er:
        found = er.stats()
    if options.json:
        return print_json(found)
    say("Tenant ", text(found.tenant, "bold"), text(f"  embedder: {found.embedder or 'none'}", "dim"))
    rows = [
        ("sources", found.sources),
        ("mentions", found.mentions),
        ("mentions set aside", found.set_aside),
        ("entities", found.entities),
        ("tombstones", found.tombstones),
        ("pending pairs", found.pending),
        ("rejected pairs", found.rejected),
        ("merges", found.merges),
        ("verdicts", found.verdicts),
    ]
    return table(rows, indent=2)


def check(*, options: Options = DEFAULTS) -> int:
    """Test the stored graph's invariants; exit 1 if one is broken."""
    with options.connect() as er:
        report = er.check()
    checked = f"{counted(report.entities, 'entity', 'entities')} and {counted(report.mentions, 'mention')}"
    if options.json:
        print_json(report)
    elif report:
        say(text("All invariants hold", "bold green"), f" for {checked}.")
    else:
        say(text("Invariants are broken", "bold red"), f" among {checked}.")
        table(
            [(v.invariant, ident(v.subject), v.problem) for v in report.violations],
            ("invariant", "of", "problem"),
            lead=2,
        )
        if any(violation.invariant == _PROJECTION for violation in report.violations):
            suggest(("Recompute entities from their mentions", options.command("rebuild")))
    return 0 if report else 1


def rebuild(*, options: Options = DEFAULTS) -> None:
    """Bring the tenant up to a changed config or embedder.

    If it is interrupted, run it again to resume.
    """
    with options.connect() as er:
        rebuilt = er.rebuild()
    if options.json:
        return print_json(rebuilt)
    entities = counted(rebuilt.entities, "entity", "entities")
    say(f"Rebuilt {entities} from {counted(rebuilt.sources, 'source')}.")
    return suggest(("Weigh them again", options.command("dream", "--all")))


def config(*, options: Options = DEFAULTS) -> None:
    """Print the default config as commented TOML.

    With --config, --preset or --tenant, print how that one differs from the default.
    """
    import tomli_w

    from neo4j_er.config import Config

    if options.tenant is None:
        chosen = options.load_config()
    else:
        with options.connect() as er:
            chosen = er.config
    if options.json:
        print_json((chosen or Config()).model_dump(mode="json", exclude_none=True))
    elif chosen is None:
        print_text(Config.default_text())
    else:
        # TOML reads \uXXXX as JSON does, so these escapes change no value.
        lines = (tomli_w.dumps(chosen.overrides()) or "# Nothing differs from the defaults.\n").split("\n")
        print_text("\n".join(map(unicode_escaped, lines)))
