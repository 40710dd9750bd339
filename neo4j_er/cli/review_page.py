"""`review`."""

import sys

from neo4j_er.cli.options import DEFAULTS, Actor, Options
from neo4j_er.cli.output import print_json, print_text
from neo4j_er.cli.terminal import warn


def review(*, port: int = 0, open: bool = False, actor: Actor = None, options: Options = DEFAULTS) -> None:
    """Serve a local page to review pairs and correct entities.

    Args:
        port: The port on 127.0.0.1; by default, any free one.
        open: Open the link in your browser too.
    """
    import webbrowser

    from neo4j_er.web import ReviewServer

    with options.connect() as er:
        waiting = er.stats().pending
        server = ReviewServer(er, port, actor)
        if options.json:
            print_json({"url": server.url})
        else:
            print_text(f"{server.url}\n")
        sys.stdout.flush()
        warn(
            "review",
            f"{waiting:,} pending. Whoever has the link can change this tenant. Ctrl-C stops.",
            "green",
        )
        if open:
            webbrowser.open(server.url)
        server.run()
