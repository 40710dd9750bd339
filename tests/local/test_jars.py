"""Installing jars with the real client, from a small Maven repository on loopback."""

import functools
import hashlib
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from jgo.maven import MavenContext

from neo4j_er.errors import ServerError
from neo4j_er.local.jars import LATEST, LTS, Jar, install, pinned

CONTENTS = {"one-1.0.jar": b"first" * 100, "two-1.0-linux.jar": b"second" * 100}
JARS = [
    Jar("org.example", "one", "", "1.0", hashlib.sha256(CONTENTS["one-1.0.jar"]).hexdigest()),
    Jar("org.example", "two", "linux", "1.0", hashlib.sha256(CONTENTS["two-1.0-linux.jar"]).hexdigest()),
]


def place(root, jar, content):
    path = root / "org" / "example" / jar.artifact / jar.version / jar.filename
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def held(library):
    return {path.name: path.read_bytes() for path in library.iterdir()}


@pytest.fixture
def repository(tmp_path, monkeypatch):
    root, fetched = tmp_path / "repository", []
    files = [place(root, jar, CONTENTS[jar.filename]) for jar in JARS]

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            if self.path.endswith(".jar"):
                fetched.append(self.path.rpartition("/")[2])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=root)) as web:
        threading.Thread(target=web.serve_forever, args=[0.01], daemon=True).start()
        remotes = {"test": f"http://127.0.0.1:{web.server_port}"}
        monkeypatch.setattr("jgo.maven.MavenContext", functools.partial(MavenContext, remote_repos=remotes))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield SimpleNamespace(files=files, fetched=fetched)
        web.shutdown()


def test_installs_at_once_download_each_jar_once_and_name_the_licence(repository, tmp_path, capsys):
    with ThreadPoolExecutor(3) as pool:
        (library,) = set(pool.map(lambda _: install(JARS, tmp_path), range(3)))
    assert held(library) == CONTENTS
    assert sorted(repository.fetched) == sorted(CONTENTS)
    assert capsys.readouterr().err.count("GPL-3.0") == 1


def test_a_damaged_jar_is_replaced_and_a_stray_one_removed(repository, tmp_path):
    library = install(JARS, tmp_path)
    repository.fetched.clear()
    (library / "one-1.0.jar").write_bytes(b"frist" * 100)
    (library / "stray.jar").touch()
    assert held(install(JARS, tmp_path)) == CONTENTS
    assert repository.fetched == ["one-1.0.jar"]


def test_what_an_interrupted_download_left_is_not_trusted(repository, tmp_path):
    place(tmp_path / "partial", JARS[0], b"fir")
    assert held(install(JARS, tmp_path)) == CONTENTS


def test_a_failed_download_is_named_and_resumes(repository, tmp_path):
    repository.files[1].unlink()
    with pytest.raises(ServerError, match=r"Could not download two-1\.0-linux\.jar"):
        install(JARS, tmp_path)
    repository.files[1].write_bytes(CONTENTS["two-1.0-linux.jar"])
    assert held(install(JARS, tmp_path)) == CONTENTS
    assert repository.fetched.count("one-1.0.jar") == 1


def test_a_jar_that_differs_from_its_pin_is_never_installed(repository, tmp_path):
    repository.files[0].write_bytes(b"something else")
    with pytest.raises(ServerError, match=r"one-1\.0\.jar does not match"):
        install(JARS, tmp_path)
    assert "one-1.0.jar" not in held(tmp_path / "lib")


@pytest.mark.parametrize("version", [LATEST, LTS])
def test_each_version_is_pinned(version):
    jars = pinned(version)
    filenames = {jar.filename for jar in jars}
    assert f"neo4j-{version}.jar" in filenames
    assert len(filenames) == len(jars)
    assert all(re.fullmatch("[0-9a-f]{64}", jar.sha256) for jar in jars)
