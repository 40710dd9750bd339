import json

import pytest

from neo4j_er import Document, read_documents


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Each document as a dict, or its error's message. Content that is no text is written as JSON."""
    monkeypatch.chdir(tmp_path)

    def load(content, **options):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / "f").write_bytes(content if isinstance(content, bytes) else content.encode())
        return [
            found.model_dump(mode="json", exclude_defaults=True)
            if isinstance(found, Document)
            else str(found)
            for found in read_documents("f", **options)
        ]

    return load
