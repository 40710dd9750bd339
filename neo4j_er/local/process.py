"""The server's process, which outlives the one that started it."""

import contextlib
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Sequence

import psutil

from neo4j_er.local.folder import Folder
from neo4j_er.local.settings import HOST

_POLL_SECONDS = 0.05
_SHUTDOWN_SECONDS = 60


def spawn(command: Sequence[str], folder: Folder) -> int:
    """Start Neo4j in a session of its own, beyond the reach of the terminal's Ctrl-C and hang-up."""
    with folder.log.open("wb") as log:
        child = subprocess.Popen(
            [*command, _home_argument(folder), f"--config-dir={folder.conf.parent}", "--console-mode"],
            cwd=folder.path,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    threading.Thread(target=child.wait, name="neo4j-reaper", daemon=True).start()
    # For an instant after it is spawned, a process shows no command line and could not be recognised.
    wait_until(lambda: is_alive(child.pid, folder) or child.poll() is not None, seconds=5)
    return child.pid


def is_alive(pid: int, folder: Folder) -> bool:
    """Pids are reused, so only a process that was started on this folder counts."""
    try:
        return _home_argument(folder) in psutil.Process(pid).cmdline()
    except psutil.Error:
        return False


def is_listening(pid: int, port: int) -> bool:
    """Neo4j opens its port last. Asking the process, not the port, is not fooled by another listener."""
    try:
        sockets = psutil.Process(pid).net_connections("tcp")
    except psutil.Error:
        return False
    return any(each.status == psutil.CONN_LISTEN and each.laddr.port == port for each in sockets)


def end(pid: int, folder: Folder) -> None:
    """Ask for a clean shutdown, then insist. Neo4j recovers from either."""
    for signal in (psutil.Process.terminate, psutil.Process.kill):
        with contextlib.suppress(psutil.NoSuchProcess):
            signal(psutil.Process(pid))
        if wait_until(lambda: not is_alive(pid, folder), _SHUTDOWN_SECONDS):
            return


def free_port(preferred: int) -> int:
    """The preferred port if it is free, else any. 0 prefers none."""
    try:
        probe = socket.create_server((HOST, preferred))
    except OSError:
        probe = socket.create_server((HOST, 0))
    with probe:
        return int(probe.getsockname()[1])


def wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True


def _home_argument(folder: Folder) -> str:
    return f"--home-dir={folder.path}"
