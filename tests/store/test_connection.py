import socket

import neo4j
import pytest

from neo4j_er import DatabaseError, InputError, Resolver
from neo4j_er.store import database, tenants
from tests.building import NO_VECTORS, document, firm


@pytest.fixture
def environment(monkeypatch, address):
    def set_variables(**changes):
        for name, value in (address.env() | changes).items():
            monkeypatch.setenv(name, value)

    return set_variables


def test_with_a_uri_it_connects_quietly(environment, tenant, capsys):
    environment()
    with Resolver.connect(tenant) as er:
        assert er.stats().tenant == tenant
    assert capsys.readouterr().err == ""


def test_without_a_uri_it_uses_the_local_server_and_says_so(address, tenant, capsys):
    with Resolver.connect(tenant) as er:
        assert er.stats().entities == 0
    assert address.uri in (said := capsys.readouterr().err) and "neo4j-er server stop" in said


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"NEO4J_PASSWORD": "wrong-secret"}, "refused the login"),
        ({"NEO4J_PASSWORD": ""}, "refused the login"),
        ({"NEO4J_DATABASE": "absent"}, "absent"),
        ({"NEO4J_URI": "http://127.0.0.1"}, "scheme"),
    ],
)
def test_a_wrong_setting_is_named(environment, changes, cause):
    environment(**changes)
    with pytest.raises(DatabaseError, match=cause) as failure, Resolver.connect() as er:
        er.stats()
    assert "wrong-secret" not in str(failure.value)


@pytest.mark.parametrize("listens", [False, True])
def test_an_unreachable_or_silent_server_is_named(environment, listens):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listens:
            ours.listen()
        uri = f"bolt://127.0.0.1:{ours.getsockname()[1]}"
        environment(NEO4J_URI=uri)
        with pytest.raises(DatabaseError, match=f"{uri} is unreachable"):
            Resolver.connect()


@pytest.mark.parametrize("code", [socket.EAI_NONAME, socket.EAI_FAIL])
def test_an_unknown_host_is_our_error_on_the_callers_driver_too(address, monkeypatch, code):
    def unknown(*arguments, **options):
        raise socket.gaierror(code, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    with neo4j.GraphDatabase.driver(address.uri) as driver, pytest.raises(DatabaseError, match="unreachable"):
        Resolver(driver).stats()


@pytest.mark.parametrize(
    ("version", "supported"),
    [
        ("4.4.40", False),
        ("5.26.3", False),
        ("5.26.4", True),
        ("5.27-aura", True),
        ("2025.02.0", False),
        ("2025.03.0", True),
        ("2026.08.1", True),
    ],
)
def test_supported_versions(version, supported):
    assert database.is_supported(version) is supported


def test_an_old_server_is_refused(environment, monkeypatch):
    environment()
    monkeypatch.setattr(database, "is_supported", lambda version: False)
    with pytest.raises(DatabaseError, match="too old"):
        Resolver.connect()


def test_the_callers_driver_stays_open(driver, tenant):
    with Resolver(driver, tenant) as er:
        assert er.driver is er.for_tenant("other").driver is driver
    driver.verify_connectivity()


@pytest.mark.parametrize("name", ["", None, "x" * 501, "\ud800"])
def test_a_bad_tenant_name_is_refused(driver, name):
    with pytest.raises(InputError, match="tenant"):
        Resolver(driver, name)


def test_a_newer_storage_format_is_refused(driver, tenant, cypher):
    er = Resolver(driver, tenant, NO_VECTORS)
    er.ingest([document("d", firm("Halvix"))])
    cypher("MATCH (t:ErTenant {er_tenant: $tenant}) SET t.er_format = $format", format=tenants.FORMAT + 1)
    for verb in (lambda: er.find("Halvix"), lambda: er.ingest([document("d2", firm("Quorra"))]), er.dream):
        with pytest.raises(DatabaseError, match="Upgrade"):
            verb()
