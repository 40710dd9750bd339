"""The package works where a user installs it: outside the checkout, from wheels alone."""

import json
import os
import shutil
import subprocess
import venv
from pathlib import Path
from urllib.request import urlopen

import pytest

pytestmark = pytest.mark.extras
ROOT = Path(__file__).parents[1]
FILES = "from importlib.metadata import files; print(*files('neo4j-er'), sep='\\n')"


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_main_job_runs(origin, tmp_path, address, tenant):
    def run(*words, code=0, **variables):
        ran = subprocess.run(words, cwd=tmp_path, env=env | variables, capture_output=True, text=True)
        assert ran.returncode == code, ran.stderr
        return ran.stderr if code else ran.stdout

    venv.create(tmp_path / "env", with_pip=True)
    path = f"{tmp_path / 'env' / 'bin'}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | address.env() | {"PATH": path, "PYTHONPATH": "", "PIP_ONLY_BINARY": ":all:"}
    if origin == "wheel":
        run("pip", "wheel", "--no-deps", ROOT)
    run("pip", "install", *(tmp_path.glob("*.whl") if origin == "wheel" else [f"git+{ROOT.as_uri()}"]))
    assert "torch" not in run("pip", "list")

    installed = run("python", "-c", FILES).splitlines()
    queries = {f"neo4j_er/{query.relative_to(ROOT)}" for query in ROOT.glob("cypher/*/*.cypher")}
    assert queries | {"neo4j_er/py.typed"} <= set(installed)
    assert {"LICENSE", "NOTICE"} <= {Path(file).name for file in installed}

    def command(*words):
        return json.loads(run("neo4j-er", *words, "--tenant", tenant, "--json"))

    assert command("ingest", shutil.copy(ROOT / "examples" / "brightmoor.jsonl", tmp_path))["joined"]
    command("dream")
    assert command("find", "Bill Hartigan")[0]["entity"]["name"] == "William Hartigan"
    assert command("check")["ok"]

    assert "neo4j-er[local]" in run("neo4j-er", "stats", code=1, NEO4J_URI="")
    run("sh", "-c", run("neo4j-er", "review", code=1).splitlines()[-1])
    serve = ["neo4j-er", "review", "--tenant", tenant]
    with subprocess.Popen(serve, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True) as page:
        try:
            url = page.stdout.readline().strip()
            assert b"main.js" in urlopen(url).read() and urlopen(f"{url}main.js").read()
        finally:
            page.terminate()
