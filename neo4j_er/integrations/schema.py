"""The schema that a framework shows to a language model, without our bookkeeping."""

from collections.abc import Mapping
from typing import Any

_OURS = {
    *("Mention", "SetAside", "Source", "Tombstone", "MergeEvent", "Verdict", "ErKey", "ErRecord", "ErTenant"),
    *("ASSERTS", "EXTRACTED_FROM", "MENTIONED_IN", "MERGED_INTO", "SAME_AS", "ER_SHELVED"),
}


def without_bookkeeping(schema: Mapping[str, Any]) -> dict[str, Any]:
    """Takes the structured schema of LangChain, neo4j-graphrag or LlamaIndex. It goes by names alone."""
    properties = {
        kind: {
            name: theirs
            for name, found in schema[kind].items()
            if name not in _OURS and (theirs := [p for p in found if not p["property"].startswith("er_")])
        }
        for kind in ("node_props", "rel_props")
    }
    patterns = [pattern for pattern in schema["relationships"] if _OURS.isdisjoint(pattern.values())]
    return {**schema, **properties, "relationships": patterns}
