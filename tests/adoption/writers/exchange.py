"""What the hosts' scripts share. Each runs in an environment that has its library and not neo4j_er."""

import json
import os
import sys

URI, AUTH = os.environ["NEO4J_URI"], (os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"])


def vector_of(text):
    return [1.0, len(text) / 7]


def serve(write, read):
    """With arguments in JSON it writes, and with none it prints the names that the library finds."""
    if arguments := sys.argv[1:]:
        write(*map(json.loads, arguments))
    else:
        print(json.dumps(sorted(read())))
