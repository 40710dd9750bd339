"""The same ingest by one worker process and by two."""

import contextlib
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.generate import documents
from benchmarks.trial import Trial
from neo4j_er import Resolver


def workers(trial: Trial) -> None:
    half, name = trial.size // 2, trial.er.tenant
    with contextlib.ExitStack() as stack:
        pair = [stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for _ in range(2)]
        for warming in [each.submit(_ingest, f"{name}/warm", 200, 0, str(n)) for n, each in enumerate(pair)]:
            warming.result()
        for number, (tenants, count) in enumerate([(2, 1), (2, 2), (1, 1), (1, 2)]):
            seed, started = 1_000 * trial.seed + number, time.perf_counter()
            jobs = [
                pair[n % count].submit(_ingest, f"{name}/{number}/{n % tenants}", half, seed, str(n))
                for n in range(2)
            ]
            for job in jobs:
                job.result()
            title = f"`ingest` into {('one tenant', 'two tenants')[tenants - 1]}"
            title += f" by {('one worker', 'two workers')[count - 1]}"
            trial.record(title, 2 * half, time.perf_counter() - started)


def _ingest(tenant: str, mentions: int, seed: int, part: str) -> None:
    with Resolver.connect(tenant) as er:
        er.ingest(documents(mentions, seed, part), assignments=False)
