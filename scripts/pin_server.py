"""Pin the jars of the local server: python scripts/pin_server.py

Run it after changing LATEST or LTS in neo4j_er/local/jars.py. It needs `mvn`, because Neo4j is built and
tested with the versions that Maven picks, and other resolvers pick differently.
"""

import re
import subprocess
import tempfile
from pathlib import Path

from neo4j_er.local.jars import LATEST, LTS, PINS, sha256

POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>neo4j-er</groupId><artifactId>pins</artifactId><version>0</version>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{}</version></dependency>
  </dependencies>
</project>"""
LISTED = re.compile(
    r"(?P<group>[\w.-]+):(?P<artifact>[\w.-]+):jar:(?:(?P<classifier>[\w.-]+):)?(?P<version>[\w.-]+)"
    r":(?:compile|runtime):(?P<path>.+?\.jar)"
)


def maven_listing(version: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(version))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename", "-DoutputFile=list.txt"]
        subprocess.run(["mvn", "-q", "-B", "dependency:list", *options], cwd=folder, check=True)
        return Path(folder, "list.txt").read_text()


def pin(version: str) -> None:
    rows = sorted(
        "\t".join([*(part or "" for part in jar.groups()[:4]), sha256(Path(jar["path"]))])
        for jar in LISTED.finditer(maven_listing(version))
    )
    header = "group\tartifact\tclassifier\tversion\tsha256"
    (PINS / f"{version}.tsv").write_text("\n".join([header, *rows, ""]))
    print(f"Neo4j {version}: {len(rows)} jars")


if __name__ == "__main__":
    for wanted in (LATEST, LTS):
        pin(wanted)
