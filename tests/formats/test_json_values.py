import io
import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neo4j_er import Document, InputError
from neo4j_er.documents import MAX_DOCUMENT_BYTES
from neo4j_er.formats.reader import read_documents

A, B = ({"source": source, "mentions": [{"name": "Zoë\u2028Marén"}]} for source in "ab")
LINE_A, LINE_B = (json.dumps(document, ensure_ascii=False) for document in (A, B))


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Each document's source, or its error's message."""
    monkeypatch.chdir(tmp_path)

    def read(content, encoding="utf-8"):
        (tmp_path / "f").write_bytes(content if isinstance(content, bytes) else content.encode())
        return [x.source if isinstance(x, Document) else str(x) for x in read_documents(["f"], encoding)]

    return read


@pytest.mark.parametrize(
    "content",
    [
        f"{LINE_A}\n{LINE_B}",
        f"\ufeff{LINE_A}\r\n\ufeff{LINE_B}\r\n",
        f"{LINE_A}\r{LINE_B}\r",
        f"\n \n  {LINE_A}\t\n\n{LINE_B}\n\n",
        json.dumps([A, B]),
        json.dumps([A, B], indent=2),
        f"[\n{LINE_A},\n{LINE_B}\n]",
        f"[{LINE_A},\n{LINE_B}]",
        f"{json.dumps(A, indent=2)}\n{json.dumps(B, indent=0)}\n",
        '{"source": "a",\n "mentions": []}\n' + LINE_B,
    ],
)
def test_layouts_give_the_same_documents(read, content):
    assert read(content) == ["a", "b"]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"source": "x", ', "is not valid JSON at column 16, near its end"),
        ("{'source': 'x'}", "is not valid JSON at column 2"),
        ("[1, 2]", "is not a document"),
        ("null", "is not a document"),
        ("[" * 100_000, "is nested more than 32 levels deep"),
        ("9" * 10_000, "too long"),
        ('{"source": "x", "mentions": [{"name": " "}]}', "source 'x': mentions[0].name: is blank"),
        ('{"source": "x", "mentions": [{"name": "n", "confidence": NaN}]}', "mentions[0].confidence"),
        ('{"source": "x", "mentions": [{"name": "\\ud800"}]}', "mentions[0].name: holds a lone surrogate"),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("place", [0, 1])
def test_a_bad_line_is_named_and_costs_no_other(read, bad, cause, place):
    lines = [LINE_A, LINE_B]
    lines.insert(place, bad)
    found = read("\n".join(lines))
    problem = found.pop(place)
    assert found == ["a", "b"]
    assert problem.startswith(f"f, line {place + 1}") and cause in problem


def test_a_typo_in_indented_json_gets_one_message(read):
    first, problem = read("\n" + json.dumps([A, B], indent=2).replace('"b",', '"b"'))
    assert first == "a" and problem.startswith("f, line 13: is not valid JSON")


def test_a_bad_item_of_an_array_is_numbered(read):
    assert read(json.dumps([A, {}, B])) == ["a", "f, line 1, item 2: source: is required", "b"]


def test_another_encoding_spoils_only_its_lines_and_names_the_option(read):
    content = '{"source": "é"}\n{"source": "b"}\n'.encode("cp1252")
    problem, second = read(content)
    assert (
        problem.startswith("f, line 1: holds a NUL or bytes that are not utf-8")
        and "--encoding" in problem
        and second == "b"
    )
    assert read(content, "cp1252") == ["é", "b"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_wide_encoding_gets_one_message(read, encoding):
    content = f"{LINE_A}\n{LINE_B}\n".encode(encoding)
    (problem,) = read(content)
    assert "--encoding" in problem
    assert read(content, encoding) == ["a", "b"]


@pytest.mark.parametrize("encoding", ["klingon", "base64", ""])
def test_an_unknown_encoding_is_refused(read, encoding):
    with pytest.raises(InputError, match="--encoding"):
        read(LINE_A, encoding)


def test_an_endless_line_is_passed_over_in_bounded_memory(tmp_path):
    path = tmp_path / "f"
    with path.open("w") as file:
        file.writelines(['{"' + "x" * 2**20] * (4 * MAX_DOCUMENT_BYTES >> 20))
        file.write(f"\r\n{{}}\n{LINE_B}")
    tracemalloc.start()
    long, empty, good = read_documents([path])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "line 1: is over 32 MB" in str(long) and "line 2" in str(empty) and good.source == "b"
    assert peak < 3 * MAX_DOCUMENT_BYTES


def test_a_missing_file_is_refused_before_any_is_read(tmp_path):
    (tmp_path / "good").write_text(LINE_A, "utf-8")
    for bad, cause in ((tmp_path / "absent", "does not exist"), (tmp_path, "is a folder")):
        with pytest.raises(InputError, match=cause):
            read_documents([tmp_path / "good", bad])


def test_standard_input_is_counted_and_left_open(monkeypatch):
    stdin = io.TextIOWrapper(io.BytesIO(f"{LINE_A}\n{LINE_B}\n".encode()))
    monkeypatch.setattr("sys.stdin", stdin)
    sizes = []
    documents = read_documents(["-"], on_read=sizes.append)
    assert next(documents).mentions[0].name == "Zoë\u2028Marén"
    assert [document.source for document in documents] == ["b"] and not stdin.closed
    assert sum(sizes) == len(stdin.buffer.getvalue())


@settings(max_examples=150, derandomize=True, deadline=None)
@given(noise=st.binary(max_size=30) | st.text('{}[]",: \n\\ua1', max_size=30).map(str.encode))
def test_no_noise_between_two_documents_costs_either(tmp_path_factory, noise):
    path = tmp_path_factory.getbasetemp() / "noise"
    path.write_bytes(b"\n".join([LINE_A.encode(), noise, LINE_B.encode()]))
    assert [x.source for x in read_documents([path]) if isinstance(x, Document)] == ["a", "b"]
