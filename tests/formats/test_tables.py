import pytest

from neo4j_er import InputError
from neo4j_er.formats.answers import meaning_of
from neo4j_er.formats.cells import guarded, unguarded
from neo4j_er.formats.labels import LabelledPair, read_gold, read_pairs
from neo4j_er.formats.verdicts import read_verdicts


@pytest.fixture
def file(tmp_path):
    def write(content, encoding="utf-8"):
        (tmp_path / "f.csv").write_bytes(content.encode(encoding))
        return tmp_path / "f.csv"

    return write


@pytest.mark.parametrize(
    "content",
    [
        'left,right,label\n"Lee, Sam",Zoë,yes\nA,B,no',
        '\ufeffLeft,RIGHT, Label \r\n"Lee, Sam", Zoë ,TRUE\r\nA,B,FALSE\r\n',
        "left;right;label\nLee, Sam;Zoë;WAHR\nA;B;FALSCH\n",
        "sep=;\nleft;right;label;;\nLee, Sam;Zoë;1,0;;\nA;B;0;;\n;;;;\n",
        'Checked pairs,,\nMarch,,\n\nLeft Name,Right Name,Same?\n\n"Lee, Sam",Zoë,y\n,,\nA,B,n\n',
        'note\texpect\tright\tleft\n\tsame\tZoë\t"Lee, Sam"\n# later\nx\tapart\tB\tA\n',
        '"left","right","label"\r"Lee, Sam","Zoë","1"\r"left","right","label"\r"A","B","0"\r',
        "left|right|match\nLee, Sam|Zoë|match\nA|B|non-match\n",
    ],
)
def test_pairs_read_the_same_however_they_were_saved(file, content):
    assert read_pairs(file(content)) == [
        LabelledPair("Lee, Sam", "Zoë", "same"),
        LabelledPair("A", "B", "apart"),
    ]


def test_a_side_may_have_a_type_of_its_own(file):
    (pair,) = read_pairs(file("left,right,label,type,right_type\nA,B,linked,Person,Ship"))
    assert (pair.left_type, pair.right_type, pair.same) == ("Person", "Ship", True)


def test_a_quote_in_a_tab_separated_cell_is_text(file):
    pairs = read_pairs(file('left\tright\tlabel\n"Bud" Smith\t5" disk\tno\n"a\t"say ""b"""\tno\n'))
    assert [(pair.left, pair.right) for pair in pairs] == [('"Bud" Smith', '5" disk'), ('"a', 'say "b"')]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "needs a header row with the columns left, right, label"),
        ("left,right\nA,B", "label is missing"),
        ("left,right,label,Label\nA,B,1,0", "line 1: two columns are called label"),
        ("left,right,label\nA,B,yes\nA,B,yse", "line 3: the label 'yse' is not understood"),
        ("left,right,label\nA,B,0.7", "line 2: the label '0.7'"),
        ("left,right,label\nA,B,", "line 2: the column label is empty"),
        ("left,right,label\n ,B,yes", "line 2: the column left is empty"),
        ("label,left,right\nyes,Lee, Sam,Sam Lee", "line 2: 'Sam Lee' is past the last column"),
        ('left,right,label\n"A,B,yes\nC,D,no\n', "line 2: unexpected end of data"),
        ('left,right,label\n"A\nA",B,yes\nTotal', "line 4: the column right is empty"),
        ("PK\x03\x04\x14\x00", "save the sheet as CSV"),
        ("left,right,label\n" + "x" * 2**21, "line 2: is over 1 MB"),
        ("left,right,label\n" + "A,B,eh\n" * 12, "and 2 more"),
    ],
    ids=range(13),
)
def test_what_cannot_be_read_is_named(file, content, message):
    with pytest.raises(InputError, match=message):
        read_pairs(file(content))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(file, encoding):
    path = file("left,right,label\nZoë,Zoe,1", encoding)
    with pytest.raises(InputError, match="--encoding"):
        read_pairs(path)
    assert read_pairs(path, encoding)[0].left == "Zoë"


@pytest.mark.parametrize(
    ("cell", "meaning"),
    [
        (" Yes ", "yes"),
        ("1.00", "yes"),
        ("ｎｏ.", "no"),
        ("NOT_SAME", "no"),
        ("?", "unsure"),
        ("-1", None),
        ("10", None),
        ("x", None),
    ],
)
def test_answers(cell, meaning):
    assert meaning_of(cell) == meaning


def test_verdicts_pass_over_rows_without_an_answer(file):
    sheet = "Answer;left_name;left;right\nY;x; a ;b\n;x;c;d\n?;x;e;f\nno;x;g;h\n"
    assert read_verdicts(file(sheet)) == [("a", "b", True), ("g", "h", False)]


def test_one_unclear_verdict_refuses_the_file(file):
    with pytest.raises(InputError, match="line 3: the answer 'probably'"):
        read_verdicts(file("answer,left,right\nyes,a,b\nprobably,c,d"))


def test_gold_ids_are_exact_before_they_are_tidied(file):
    mentions = {("s", "a"), ("s", " a"), ("s", "b"), ("s", "=c"), ("s", "d")}
    gold = read_gold(file("source,mention,entity\ns,a,1\ns, a,2\ns, b , 3\ns,'=c,4\ns,d,\n"), mentions)
    assert gold == {("s", "a"): "1", ("s", " a"): "2", ("s", "b"): "3", ("s", "=c"): "4"}


@pytest.mark.parametrize(
    ("rows", "message"), [("s,7,x", "no mention '7'"), ("s,007,x\ns,007,y", "earlier row")]
)
def test_gold_that_does_not_fit_its_documents_is_refused(file, rows, message):
    with pytest.raises(InputError, match=message):
        read_gold(file(f"source,mention,entity\n{rows}"), {("s", "007")})


@pytest.mark.parametrize("cell", ["=1+1", "+44 20", "-2", "@SUM(A1)", "  =A1", "\t1", "＝1"])
def test_a_formula_is_guarded_reversibly(cell):
    assert guarded(cell) == f"'{cell}" and unguarded(guarded(cell)) == cell


@pytest.mark.parametrize("cell", ["", "a=b", "'t Hooft", "0.52"])
def test_other_text_is_left_alone(cell):
    assert guarded(cell) == unguarded(cell) == cell


def test_what_stands_for_no_entity_labels_nothing(file):
    mentions = {("s", id) for id in "abcd"}
    gold = read_gold(file("source,mention,entity\ns,a,n/a\ns,b,NaN\ns,c,\uff11\ns,d,1\n"), mentions)
    assert gold == {("s", "c"): "1", ("s", "d"): "1"}
    with pytest.raises(InputError, match="line 2: the entity '#REF!' is a spreadsheet's error"):
        read_gold(file("source,mention,entity\ns,a,#REF!\n"), mentions)


def test_a_sheet_may_come_in_a_code_fence(file):
    assert read_verdicts(file("```csv\nleft,right,answer\na,b,yes\n```\n")) == [("a", "b", True)]


def test_a_confidence_with_an_exponent_does_not_make_another_source(load):
    assert load("name,confidence\nAda,9E-01\n") == load("name,confidence\nAda,0.9\n")
