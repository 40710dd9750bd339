import runpy
from pathlib import Path


def example(name):
    """Runs it, and gives its globals."""
    return runpy.run_path(str(Path(__file__).parents[2] / "examples" / f"with_{name}.py"))


def facts(er):
    rows = list(er.export())
    names = {row["id"]: row["name"] for row in rows if row["kind"] == "entity"}
    edges = (row for row in rows if row["kind"] == "edge")
    return sorted((names[e["subject"]], names[e["object"]], e["properties"]) for e in edges)
