"""What the hosts' scripts share. Each runs in an environment that has its library."""

import json
import os
import sys

URI, AUTH = os.environ["NEO4J_URI"], (os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"])


def vector_of(text):
    return [1.0, len(text) / 7]


def assert_only_the_hosts(schema):
    assert "WORKS_AT" in schema
    ours = ("er_", "Er", "Mention", "Source", "Tombstone", "MergeEvent", "MERGED_INTO", "EXTRACTED_FROM")
    assert [name for name in ours if name in schema] == [], schema


def serve(write, read):
    """With arguments in JSON it writes, and with none it prints the names that the library finds."""
    if arguments := sys.argv[1:]:
        write(*map(json.loads, arguments))
    else:
        print(json.dumps(sorted(read())))
