"""The local server's life, on real servers. A boot takes seconds, so the tests share one home."""

import json
import os
import socket
import stat
import subprocess
import sys
from ipaddress import ip_address

import neo4j
import psutil
import pytest

from neo4j_er.errors import ServerError
from neo4j_er.local import LATEST, LocalServer, process

START = "from neo4j_er.local import LocalServer; a = LocalServer().start(); print(a.uri, a.password)"


def run(address, query, password=None):
    auth = (address.username, password or address.password)
    with neo4j.GraphDatabase.driver(address.uri, auth=auth) as driver, driver.session() as session:
        return session.run(query).data()


def port_of(address):
    return int(address.uri.rpartition(":")[2])


def start_elsewhere(home):
    environment = {**os.environ, "NEO4J_ER_HOME": str(home)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", START], env=environment, text=True, **pipes)


def kill(local):
    port = port_of(local.start())
    psutil.Process(local.status().pid).kill()
    assert process.wait_until(lambda: process.free_port(port) == port, seconds=30)
    assert not local.status().running


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    path = tmp_path_factory.mktemp("local") / "Zoë's data"
    yield path
    LocalServer(path).stop()


@pytest.fixture(scope="module")
def first_starts(home):
    """(stdout, stderr) of two commands that both found no server, and have ended since."""
    commands = [start_elsewhere(home) for _ in range(2)]
    outputs = [command.communicate() for command in commands]
    assert [command.returncode for command in commands] == [0, 0], outputs
    return outputs


@pytest.fixture
def local(home, first_starts):
    started = LocalServer(home)
    started.start()
    return started


def test_two_first_starts_share_one_server_that_outlives_them(first_starts, local, capsys):
    address = local.start()
    assert [out.split() for out, _ in first_starts] == [[address.uri, address.password]] * 2
    assert sum("Starting Neo4j" in err for _, err in first_starts) == 1
    assert capsys.readouterr() == ("", "")
    status = local.status()
    assert (status.running, status.uri, status.version) == (True, address.uri, LATEST)
    assert os.getsid(status.pid) == status.pid


def test_its_only_open_port_is_bolt_on_loopback(local):
    sockets = psutil.Process(local.status().pid).net_connections("inet")
    assert {each.type for each in sockets} == {socket.SOCK_STREAM}
    (listener,) = [each.laddr for each in sockets if each.status == psutil.CONN_LISTEN]
    assert ip_address(listener.ip.removeprefix("::ffff:")).is_loopback
    assert listener.port == port_of(local.start())


def test_reports_and_broadcasts_are_off(local):
    pattern = ".*(usage_report|fleet_.*|telemetry)[.]enabled|client.allow_telemetry"
    rows = run(local.start(), f"SHOW SETTINGS YIELD name, value WHERE name =~ '{pattern}' RETURN *")
    assert {"dbms.usage_report.enabled", "server.fleet_discovery.enabled"} <= {row["name"] for row in rows}
    assert {row["value"] for row in rows} == {"false"}


def test_the_password_is_private_and_the_default_one_is_refused(local):
    address, folder = local.start(), local.home / "neo4j"
    assert stat.S_IMODE((folder / "password").stat().st_mode) == 0o600
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert address.password not in repr(address)
    assert address.env()["NEO4J_PASSWORD"] == address.password
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert [path.name for path in files if address.password.encode() in path.read_bytes()] == ["password"]
    with pytest.raises(neo4j.exceptions.AuthError):
        run(address, "RETURN 1", password="neo4j")


def test_a_lost_password_file_is_named(local):
    password = local.home / "neo4j" / "password"
    aside = password.rename(local.home / "aside")
    try:
        with pytest.raises(ServerError, match="no file named password"):
            local.start()
    finally:
        aside.rename(password)


def test_a_killed_server_returns_with_its_data_and_address(local):
    address = local.start()
    run(address, "CREATE (:Survivor)")
    kill(local)
    assert local.start() == address
    assert run(address, "MATCH (n:Survivor) RETURN count(n) AS n") == [{"n": 1}]


def test_a_server_whose_starter_died_while_it_booted_is_taken_over(local):
    assert local.stop() is True
    assert local.stop() is False
    starter = start_elsewhere(local.home)
    assert process.wait_until(lambda: local.status().running, seconds=60)
    starter.kill()
    starter.communicate()
    booting = local.status().pid
    assert run(local.start(), "RETURN 1 AS n") == [{"n": 1}]
    assert local.status().pid == booting


def test_a_port_taken_during_the_boot_is_left_for_another(local, monkeypatch):
    before = local.start()
    local.stop()
    spawn, taken = process.spawn, []

    def take_the_port_then_spawn(command, folder):
        if not taken:
            taken.append(socket.create_server(("127.0.0.1", port_of(before))))
        return spawn(command, folder)

    monkeypatch.setattr(process, "spawn", take_the_port_then_spawn)
    after = local.start()
    taken[0].close()
    assert after.uri != before.uri
    assert run(after, "RETURN 1 AS n") == [{"n": 1}]


def test_a_reused_pid_is_not_mistaken_for_the_server(tmp_path):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        (tmp_path / "neo4j").mkdir()
        launch = {"pid": bystander.pid, "port": 1, "version": LATEST}
        (tmp_path / "neo4j" / "launch.json").write_text(json.dumps(launch))
        assert LocalServer(tmp_path).status().running is False
        assert LocalServer(tmp_path).stop() is False
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


@pytest.mark.parametrize("content", ["", "{", "[]", '{"pid": 1}'])
def test_a_damaged_launch_record_means_not_running(tmp_path, content):
    (tmp_path / "neo4j").mkdir()
    (tmp_path / "neo4j" / "launch.json").write_text(content)
    assert LocalServer(tmp_path).status().running is False


def test_status_and_stop_create_nothing(tmp_path):
    unused = LocalServer(tmp_path / "unused")
    assert (unused.status().running, unused.stop()) == (False, False)
    assert list(tmp_path.iterdir()) == []


def test_a_failed_boot_shows_the_log(tmp_path, monkeypatch):
    monkeypatch.setattr("neo4j_er.local.settings.main_class", lambda version: "NoSuchMainClass")
    with pytest.raises(ServerError, match=r"(?s)stopped while starting.*console\.log.*NoSuchMainClass"):
        LocalServer(tmp_path).start()


def test_another_installation_in_the_home_is_left_alone(tmp_path):
    conf = tmp_path / "neo4j" / "conf" / "neo4j.conf"
    conf.parent.mkdir(parents=True)
    conf.write_text("# theirs")
    with pytest.raises(ServerError, match="holds a Neo4j"):
        LocalServer(tmp_path).start()
    assert conf.read_text() == "# theirs"


def test_a_missing_java_is_named(tmp_path):
    with pytest.raises(ServerError, match="no-java"):
        LocalServer(tmp_path, java=tmp_path / "no-java").start()


def test_a_home_that_is_a_file_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ServerError, match="NEO4J_ER_HOME"):
        LocalServer(tmp_path / "file").start()


def test_an_unpinned_version_is_refused():
    with pytest.raises(ServerError, match=r"not '4\.4'"):
        LocalServer(version="4.4")
