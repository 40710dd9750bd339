import csv
import gzip
import io
import json
import tracemalloc
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from neo4j_er import InputError, read_documents

CLEAN = "source,name,type,birth date\na,Zoë,Person,1981-04-23\nb,Acme,,\na,Sam,Person,\n"
ZOE = {"id": "Zoë", "name": "Zoë", "type": "Person", "properties": {"birth_date": "1981-04-23"}}
EXPECTED = [
    {"source": "a", "mentions": [ZOE, {"id": "Sam", "name": "Sam", "type": "Person"}]},
    {"source": "b", "mentions": [{"id": "Acme", "name": "Acme"}]},
]


def names(documents):
    return [mention["name"] for document in documents for mention in document["mentions"]]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        *(CLEAN.replace(",", delimiter) for delimiter in (";", "\t", "|", ", ")),
        CLEAN.replace("source,name,type,birth date", " SOURCE,Name ,Type,Birth_Date,,"),
        "[Draft] people,,,\nName:,March export,,\n\n" + CLEAN.replace("\nb", "\n,,,\n# checked\nb"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN + CLEAN.splitlines()[0],
        unicodedata.normalize("NFD", CLEAN),
        f"```csv\n{CLEAN}```",
        gzip.compress(CLEAN.encode()),
        *(
            CLEAN.replace("1981-04-23", date)
            for date in (
                "23/04/1981",
                "4/23/1981",
                "23.4.1981",
                "23 Apr 1981",
                '"Thursday, April 23rd, 1981"',
            )
        ),
        CLEAN.replace("1981-04-23", "1981/04/23 00:00:00"),
    ],
)
def test_a_table_however_saved_is_grouped_by_source(load, content):
    assert load(content) == EXPECTED


def test_columns_are_mapped_and_the_rest_kept_as_text(load):
    table = "Row,Company,Name,Mail,Code,Aliases,Confidence,keys.lei\n"
    table += '1,Acme,Ada,a@b.example,007,A; B|C,"90,5%",L1\n'
    (document,) = load(table, columns={"name": "company", "keys.email": "MAIL"}, ignore=["row"])
    assert document["mentions"] == [
        {
            **{"id": "Acme", "name": "Acme", "aliases": ["A", "B", "C"], "confidence": 0.905},
            "keys": {"email": ["a@b.example"], "lei": ["L1"]},
            "properties": {"name": "Ada", "code": "007"},
        }
    ]


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("subject,predicate,object,since\nAda,knows,Bo,2021\n", {}),
        ("Source;Target;Type;Since\nAda;Bo;knows;2021\n", {}),
        ("Ada\tknows\tBo\t2021\n", {"header": ["subject", "predicate", "object", "since"]}),
        ("a,b,c,since\nAda,knows,Bo,2021\n", {"columns": {"subject": "a", "predicate": "b", "object": "c"}}),
    ],
)
def test_tables_of_triples(load, table, options):
    (document,) = load(table, **options)
    said = {"subject": "Ada", "predicate": "knows", "object": "Bo", "properties": {"since": "2021"}}
    assert document["relations"] == [said] and document["source"].startswith("file-")


def test_from_and_to_beside_a_name_are_properties(load):
    (document,) = load("name,type,from,to\nAda,Person,2019,2021\n")
    assert document["mentions"][0]["properties"] == {"from": "2019", "to": "2021"}


def test_rows_without_a_source_neither_collide_nor_double(load):
    def sources(content, **options):
        return {document["source"] for document in load(content, **options)}

    first = sources("name\nAda\nAda\n#MeToo\n")
    assert len(first) == 3
    assert first == sources(gzip.compress(b"NAME\r\n#MeToo\r\nAda\r\nAda"))
    assert not first & sources("name\nAda\nAda\nBo\n")
    assert sources("name\nAda\n", source_prefix="crm") < sources("name\nBo\nAda\n", source_prefix="crm")


def test_a_bad_row_holds_back_its_source_alone(load):
    row, source, other = load("source,name,confidence\na,Ada,1\nb,Bo,1\na,Cy,high\n")
    assert row.startswith("f, line 4") and "'high'" in row
    assert "source 'a': is left out whole" in source and names([other]) == ["Bo"]


def test_a_bad_row_holds_back_rows_that_would_double_once_it_is_corrected(load):
    table = "name,type\nAda,Person\n,Person\n"
    assert load(table) == [
        "f, line 3: the name is empty",
        "f: all that has no source is left out, until the file is corrected",
    ]
    assert names(load(table, source_prefix="crm")[1:]) == ["Ada"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "name,born\nAda,\nBo,03/04/1981\nCy,05/06/1981",
            "line 3: '03/04/1981' may be 1981-04-03 or 1981-03-04",
        ),
        ("name,born\nBo,23/04/81", "line 2: '23/04/81' has no century"),
        ("name,born\nBo,23-Apr-81", "line 2: '23-Apr-81' has no century"),
        ("name,born\nBo,29699", "line 2: '29699' under born looks like a spreadsheet's count of days"),
        ("name,observed_at\nBo,46103", "line 2: observed_at: '46103' is not a date"),
        ("source,name,observed_at\na,Bo,2026-01-01\na,Cy,2026-01-02", "line 3: observed_at is '2026-01-02'"),
        ("source,name\n,Bo", "line 2: the column source is empty"),
        ("name,type,\nLee, Sam,Person", "line 2: 'Person' is past the last column"),
        ('name,type\n"Ada,Person\nBo,Person', "line 2: unexpected end of data"),
        ("name,aliases\nAda,[b'x']", "line 2: \"[b'x']\" is not valid JSON"),
        ("name,Name\nAda,Bo", "line 1: two columns are called name"),
        ("company,type\nAcme,Org", "--column name=Company"),
        ("company,type\nAcme,Entity\nApex,Org", "--column name=Company"),
        ("subject,predicate,object\nAda,,Bo", "line 2: the predicate is empty"),
        (
            "name\nZoë".encode("cp1252"),
            "line 2: holds a NUL or bytes that are not utf-8; try another --encoding",
        ),
        ("name\nZoë".encode("utf-16"), "--encoding"),
        (b"PK\x03\x04\x14\x00\x06\x00", "save the sheet as CSV"),
        (gzip.compress(CLEAN.encode())[:-9], "damaged or cut short"),
        (gzip.compress(b"name\n" + b"Ada\n" * 2**22), "unpacks to over 250 times its size"),
        ("name\n" + "x" * 200_000, "line 2: a cell is over 131,072 characters"),
        ("name\n" + "x" * 2**21, "line 2: is over 1 MB"),
    ],
    ids=lambda value: str(value[:30]),
)
def test_what_is_unclear_or_too_large_gets_one_message(load, content, message):
    (problem,) = load(content)
    assert message in problem


@pytest.mark.parametrize(
    ("cell", "dates", "value"),
    [
        ("03/04/1981", "day-first", "1981-04-03"),
        ("03/04/1981", "month-first", "1981-03-04"),
        ("03/04/1981", "as-written", "03/04/1981"),
        ("04/04/1981", None, "1981-04-04"),
        ("23/04/1981 3:05 PM GMT+1", None, "1981-04-23T15:05:00+01:00"),
        *(
            (code, None, code)
            for code in ("2020.1.5", "10-12-13", "19810423", "March 1981", "1.2.10", "12 34 1981")
        ),
    ],
)
def test_dates_are_respelt_and_codes_are_not(load, cell, dates, value):
    (document,) = load(f"name,x\nAda,{cell}", dates=dates)
    assert document["mentions"][0]["properties"] == {"x": value}


def test_a_date_against_the_option_stops_the_file(load):
    assert "is no date under --dates day-first" in load("name,x\nAda,04/23/1981", dates="day-first")[0]


def test_bad_options_are_refused(load):
    for options in ({"columns": {"nmae": "x"}}, {"dates": "european"}):
        with pytest.raises(InputError):
            load(CLEAN, **options)
    assert "has no column 'kind'" in load(CLEAN, columns={"type": "kind"})[0]


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    cells=st.lists(st.text('aé ,;|\t\n"{[#', max_size=8), min_size=1, max_size=4),
    delimiter=st.sampled_from(",;\t|"),
)
def test_any_cell_that_a_spreadsheet_writes_comes_back(load, cells, delimiter):
    out = io.StringIO()
    rows = [(f"n{n}", cell) for n, cell in enumerate(cells)]
    csv.writer(out, delimiter=delimiter).writerows([("name", "context"), *rows])
    assert [d["mentions"][0].get("context", "") for d in load(out.getvalue())] == [c.strip() for c in cells]


@pytest.mark.parametrize("shape", ["table", "array", "one line"])
def test_a_large_file_is_not_held_in_memory(tmp_path, shape):
    rows = [{"source": f"s{n % 200}", "name": f"n{n}", "context": "x" * 40_000} for n in range(1_000)]
    table = "\n".join(map(",".join, [rows[0], *(row.values() for row in rows)]))
    text = table if shape == "table" else json.dumps(rows, indent=1 if shape == "array" else None)
    (tmp_path / "f").write_text(text)
    tracemalloc.start()
    sizes = [len(document.mentions) for document in read_documents(tmp_path / "f")]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert sizes == [5] * 200 and peak < len(text) / 4
