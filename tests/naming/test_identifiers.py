import pytest

from neo4j_er.naming.identifiers import is_role_address, key_in_name, mail_domain, normalize_key


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        ("email", "Nora Keane <Nora+news@Fernwood.example>", "nora@fernwood.example"),
        ("E-mail", "mailto:n.keane@googlemail.com", "nkeane@gmail.com"),
        ("email", "n.keane@fernwood.example", "n.keane@fernwood.example"),
        ("email", "nora", None),
        ("email", "unknown@fernwood.example", None),
        ("phone", "+44 (0)20 7946 0011", "+442079460011"),
        ("phone", "0044 20 7946 0011 ext. 12", "+442079460011x12"),
        ("phone", "(202) 555-0143", "2025550143"),
        ("phone", "+1 000 000 0000", None),
        ("phone", "112", None),
        ("url", "HTTPS://www.Fernwood.example/Team/?utm_source=x&id=4", "fernwood.example/Team?id=4"),
        ("url", "https://github.com/Fernwood", "github.com/fernwood"),
        ("url", "http://terms.example/onto#Gene", "terms.example/onto#Gene"),
        ("url", "no site", None),
        ("handle", "@Nora_K", "nora_k"),
        ("registration", "hrb 771-20", "hrb77120"),
        ("section", "1.23", "1.23"),
        ("staff_number", "111", "111"),
        ("ticket", "dGlja2V0OjQ0MTI3", "dGlja2V0OjQ0MTI3"),
        *[("tax_id", value, None) for value in ("", "-", "N/A", "Unknown", "000000", "xxx-xx", "n.a.")],
    ],
)
def test_normalize_key(kind, value, expected):
    assert normalize_key(kind, value) == expected


@pytest.mark.parametrize(
    ("local", "expected"),
    [
        ("Info", True),
        ("no-reply", True),
        ("sales.emea", True),
        ("data-team", True),
        ("nora", False),
        ("ana.sales", False),
    ],
)
def test_is_role_address(local, expected):
    assert is_role_address(f"{local}@fernwood.example") is expected


@pytest.mark.parametrize(
    ("domain", "expected"),
    [("Fernwood.example", "fernwood.example"), ("gmail.com", None), ("yahoo.co.uk", None), ("mail.ru", None)],
)
def test_mail_domain(domain, expected):
    assert mail_domain(f"nora@{domain}") == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Nora@Fernwood.example", ("email", "nora@fernwood.example")),
        ("www.fernwood.example/", ("url", "fernwood.example")),
        ("+1 202 555 0143", ("phone", "+12025550143")),
        ("@nora", ("handle", "nora")),
        ("Vue.js", None),
        ("2031-07-14", None),
        ("Nora @ home", None),
    ],
)
def test_key_in_name(name, expected):
    assert key_in_name(name) == expected
