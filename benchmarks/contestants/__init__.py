"""One module for each library in the race. Each imports only its own library, and runs as a command:

    python -m benchmarks.contestants.NAME MODE DOCUMENTS RESULT

It resolves the JSON Lines of DOCUMENTS on the server that the NEO4J_ variables name.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

WARM_UP = 30

Document = dict[str, Any]
Assignments = dict[tuple[str, str], str | None]
# The seconds of each call after the warm-up, and the entity of each mention.
Result = tuple[list[float], Assignments]


def compete(run: Callable[[str, list[Document]], Result]) -> None:
    mode, given, result = sys.argv[1:]
    calls, assignments = run(mode, [json.loads(line) for line in Path(given).read_bytes().splitlines()])
    entities = [[*mention, entity] for mention, entity in assignments.items()]
    Path(result).write_text(json.dumps({"calls": calls, "entities": entities}))
