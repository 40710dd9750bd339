"""The server's password. It is set before the first start, so Neo4j's default one never works."""

import os
import secrets
import subprocess
from collections.abc import Sequence

from neo4j_er.errors import ServerError
from neo4j_er.local.folder import Folder, write_private


def read_password(folder: Folder) -> str:
    try:
        return folder.password.read_text(encoding="utf-8").strip()
    except FileNotFoundError:
        raise ServerError(
            f"{folder.path} holds a Neo4j but no file named {folder.password.name}. Restore that file, or set"
            " NEO4J_ER_HOME to another folder to begin with an empty database."
        ) from None


def ensure_password(folder: Folder) -> None:
    """Give a new server its password. Neo4j's files without one may be another installation's: hands off."""
    if not any(path.exists() for path in (folder.password, folder.conf, folder.system_database)):
        write_private(folder.password, secrets.token_hex(24))
    read_password(folder)


def set_initial_password(folder: Folder, java: Sequence[str]) -> None:
    """Only counts while there is no system database. `java` is the command up to the main class."""
    # Every user of a machine can read a command line, so Java takes this one from a file.
    arguments = folder.path / "admin.args"
    write_private(arguments, f"org.neo4j.cli.AdminTool dbms set-initial-password {read_password(folder)}")
    try:
        done = subprocess.run(
            [*java, f"@{arguments.name}"],
            cwd=folder.path,
            env={**os.environ, "NEO4J_HOME": str(folder.path), "NEO4J_CONF": str(folder.conf.parent)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    finally:
        arguments.unlink()
    if done.returncode:
        output = (done.stdout + done.stderr).decode(errors="replace").strip()
        raise ServerError(f"Could not set the local server's password with {java[0]}:\n{output}")
