import pytest

from neo4j_er.naming import compare_names, parse_name


def compare(left, right, kind):
    return compare_names(parse_name(left, kind), parse_name(right, kind))


@pytest.mark.parametrize(
    ("left", "right", "kind", "relation"),
    [
        ("AT&T Inc.", "ATT", "organization", "equal"),
        ("Германии", "Germany", "location", "known_alias"),
        ("Keane Nora", "Nora Keane", "person", "reordered"),
        ("Nora Keane", "Nora Jane Keane", "person", "middle_name"),
        ("Антоном Чеховым", "Антон Чехов", "person", "inflection"),
        ("Чехов", "Chekhov", "person", "transliteration"),
        ("Ann. Intern. Med.", "Annals of Internal Medicine", "other", "abbreviation"),
        ("IL-2", "interleukin 2", "other", "abbreviation"),
        ("Bill Keane", "William Keane", "person", "nickname"),
        ("Robert Keane", "William Keane", "person", "overlap"),
        ("Fernwod", "Fernwood", "organization", "typo"),
        ("N. Keane", "Nora Keane", "person", "initials"),
        ("UCLA", "University of California, Los Angeles", "organization", "acronym"),
        ("DFG", "Deutsche Forschungsgemeinschaft", "organization", "acronym"),
        ("DFX", "Deutsche Forschungsgemeinschaft", "organization", "unlike"),
        ("FedEx", "Federal Express", "organization", "abbreviation"),
        ("Bob Gates", "Robert Gates", "unknown", "nickname"),
        ("Law School, Yale University", "Yale Univ., New Haven", "organization", "same_head"),
        ("Keane", "Nora Keane", "person", "contained"),
        ("Ann", "Joanna Keane", "organization", "unlike"),
    ],
)
def test_relation(left, right, kind, relation):
    assert compare(left, right, kind).relation == relation


@pytest.mark.parametrize(
    ("left", "right", "kind", "conflict"),
    [
        ("Pier Nine", "Pier 19", "location", "number"),
        ("guest41", "guest42", "person", "number"),
        ("Django 4.1", "Django 4.2", "other", "version"),
        ("Pliny the Elder", "Pliny the Younger", "person", "generation"),
        ("Patient A", "Patient B", "person", "letter"),
        ("Nora J. Keane", "Nora Beatrice Keane", "person", "middle_initial"),
        ("Mr. Neil Keane", "Mrs. Neil Keane", "person", "gender"),
        ("(+)-menthol", "(-)-menthol", "other", "symbol"),
        ("10 mg", "10 g", "other", "qualifier"),
        ("tachycardia", "bradycardia", "other", "qualifier"),
        ("a/b.py", "a/c.py", "other", "opaque_id"),
        ("Niger", "Nigeria", "location", "place"),
    ],
)
def test_veto(left, right, kind, conflict):
    assert compare(left, right, kind).conflict == conflict


@pytest.mark.parametrize(
    ("left", "right", "kind"),
    [
        ("Rice University, 6100 Main St", "Rice University, Houston 77005", "organization"),
        ("Neil Keane, 1st Viscount", "Neil Keane", "person"),
        ("Neil Keane, 1st Baronet", "Neil Keane, Baronet", "person"),
        ("Neil Keane Jr.", "Neil Keane II", "person"),
        ("Neil W. Keane", "Neil Bill Keane", "person"),
        ("Neil Kean3", "Neil K4ane", "person"),
        ("interleukin 8", "neutrophil activating peptide 1", "other"),
        ("ten thousand steps", "10000 steps", "other"),
        ("Season 2019-20", "Season 2019-2020", "other"),
        ("Rails 7", "Rails 7.0", "other"),
        ("private cloud", "privite cloud", "other"),
        ("West Africa", "Western Africa", "location"),
        ("Southeast Asia", "South-Eastern Asia", "location"),
        ("NYC", "New York", "location"),
    ],
)
def test_no_veto_on_what_may_be_one_thing(left, right, kind):
    assert compare(left, right, kind).conflict is None


@pytest.mark.parametrize(
    ("left", "right", "kind", "twin"),
    [
        ("Pixel", "Pixel 8", "other", "number"),
        ("Plan", "Plan B", "other", "letter"),
        ("Na", "Na+", "other", "symbol"),
        ("iPad", "iPad Air", "other", "qualifier"),
        ("Ramstein", "Ramstein Air Base", "location", None),
        ("Mississippi", "Mississippi River", "location", "place"),
        ("London", "City of London", "location", None),
        ("Nora", "Nora's mother", "person", "possessive"),
        ("Neil Keane", "Neil Keane Jr.", "person", "generation"),
        ("Neil W. Keane", "Neil H. W. Keane", "person", "middle_initial"),
        ("Иван Петров", "Иван Петрова", "person", "gendered_name"),
        ("Ивана Петрова", "Иван Петров", "person", None),
        ("Nora Keane", "Hugo Keane", "person", "given_name"),
        ("Nora Keane", "Nora Whitlock", "person", "surname"),
        ("King George", "Prince George", "person", "title"),
        ("Xiaoming Qu", "Xiaoping Qu", "person", "real_words"),
        ("UNEP", "UNDP", "organization", "real_words"),
        ("Zorv", "Zorb", "organization", "short_word"),
        ("J. Smith", "S. Jones", "person", "different_word"),
        ("Department for Education", "Department of Education", "organization", "function_word"),
        ("USD/EUR", "EUR/USD", "other", "word_order"),
        ("University of Texas, Austin", "University of Texas, Dallas", "organization", "locality"),
    ],
)
def test_near_twin(left, right, kind, twin):
    match = compare(left, right, kind)
    assert (match.near_twin, match.conflict) == (twin, None)


def test_alignment_accounts_for_every_token():
    match = compare("Black Rock Capital Asia", "Blackrock Capitl Partners", "organization")
    assert {pair[:2] for pair in match.pairs} == {("black rock", "blackrock"), ("capital", "capitl")}
    assert (match.left_only, match.right_only) == (("asia",), ("partners",))


def test_a_rare_shared_word_counts_for_more():
    rare = compare("Wrenfield Bank", "Wrenfield Trust", "organization")
    common = compare("Wrenfield Bank", "Thistlewood Bank", "organization")
    assert rare.similarity > 2 * common.similarity
