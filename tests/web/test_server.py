import http.client
import json
import os
import re
import signal
import subprocess
import sys
from urllib.parse import urlencode, urlsplit

from tests.reviewing import graph


def fetch(url, path="", body=None, **headers):
    """The status, headers and text of the reply. A path that starts with / leaves the token out."""
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc)
    target = path if path.startswith("/") else address.path + path
    sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
    connection.request("GET" if body is None else "POST", target, sent, headers)
    reply = connection.getresponse()
    result = reply.status, reply.headers, reply.read().decode()
    connection.close()
    return result


def test_only_the_link_admits(url, er, ids):
    before, answer = graph(er), {"a": ids["j"], "b": ids["joanna"], "same": True}
    here = urlsplit(url)
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/", url)
    for path in ("/", "/api/answer", "/page.css", here.path[:-2] + "/api/answer", "/%C3%A9/"):
        assert (fetch(url, path)[0], fetch(url, path, answer)[0]) == (403, 403)
    for foreign in (
        {"Host": f"other.example:{here.port}"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
    ):
        assert (fetch(url, **foreign)[0], fetch(url, "api/answer", answer, **foreign)[0]) == (403, 403)
    assert graph(er) == before
    assert fetch(url, "api/answer", answer, Origin=f"http://{here.netloc}")[0] == 200


def test_get_changes_nothing(url, er, ids):
    before, pair = graph(er), urlencode({"a": ids["j"], "b": ids["joanna"]})
    reads = ["stats", "types", "overview", "queue", f"facts?{pair}", "search?text=whit"]
    for read in (*reads, f"entity?id={ids['j']}&limit=5", f"why?id={er.show(ids['j']).mentions[0].id}"):
        assert fetch(url, f"api/{read}")[0] == 200, read
    for write in (f"answer?{pair}&same=true", "retract", "split", "undo"):
        assert fetch(url, f"api/{write}")[0] == 405
    assert graph(er) == before


def test_the_page_loads_only_its_own_files(url):
    status, headers, page = fetch(url)
    assert status == 200 and headers["Referrer-Policy"] == "same-origin"
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    files = re.findall(r'(?:src|href)="([^#"]+)"', page)
    assert files and [fetch(url, file)[0] for file in files] == [200] * len(files)


def test_a_second_answer_and_bad_requests_get_a_message(url, er, ids):
    answer = {"a": ids["j"], "b": ids["joanna"], "same": False}
    assert fetch(url, "api/answer", answer)[0] == 200
    for path, body, status, words in (
        ("answer", answer | {"same": True}, 409, "'ana' said that they are different"),
        ("answer", answer | {"tenant": "other"}, 400, "tenant"),
        ("answer", b"{", 400, "truncated"),
        ("answer", [], 400, "object"),
        ("queue?offset=-1", None, 400, "offset"),
        ("queue?order=size", None, 400, "order"),
        ("entity?id=e-none&limit=1", None, 404, "e-none"),
    ):
        reply = fetch(url, f"api/{path}", body)
        assert reply[0] == status and words in json.loads(reply[2])["error"]
    assert [verdict.same for verdict in er.verdicts("ana")] == [False]


def test_the_command_prints_the_link_and_stops_on_a_signal(address, tenant):
    command = [sys.executable, "-m", "neo4j_er", "review", "--tenant", tenant]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | address.env()) as page:
        try:
            assert json.loads(fetch(page.stdout.readline().strip(), "api/stats")[2])["tenant"] == tenant
        finally:
            page.terminate()
        assert page.wait(20) == 128 + signal.SIGTERM
