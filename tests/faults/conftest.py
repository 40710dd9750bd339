import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def worker(tenant):
    """worker(address, job, argument) starts a client from workers.py. It is killed when the test ends."""
    started = []

    def start(address, job, argument):
        started.append(
            subprocess.Popen(
                [sys.executable, "-m", "tests.faults.workers", job, tenant, str(argument)],
                cwd=Path(__file__).parents[2],
                env=os.environ | address.env() | {"OMP_NUM_THREADS": "1"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
        )
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
