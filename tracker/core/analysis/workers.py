"""Shares work out among processes, and outlasts the death of one."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import ExitStack, closing, redirect_stderr, suppress
from multiprocessing import get_context
from typing import TypeVar

from rules.state.errors import WarledgerError
from saves.disk.errors import explained

Order = TypeVar("Order")
Result = TypeVar("Result")
_MOST_ON_WINDOWS = 61  # Windows can wait on no more processes
_TRIES = 3
_ORDERS_TO_A_WORKER = 8  # handed out ahead, so that a long one leaves no worker idle


class WorkersStopped(WarledgerError):
    """The processes that were doing the work kept dying."""


def shared_out(work: Callable[[Order], Result], orders: Sequence[Order], jobs: int) -> Iterator[Result]:
    """Yields each order's result, in order. If a worker dies, new ones take up the orders that are left."""
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    done = 0
    for _ in range(_TRIES):
        with suppress(BrokenProcessPool), closing(_in_a_pool(work, orders[done:], jobs)) as results:
            for result in results:
                done += 1
                yield result
            return
    raise WorkersStopped(
        f"A worker process died {_TRIES} times, perhaps for lack of memory, after {done:,} of {len(orders):,} runs. "
        "Try fewer at once, as with `--jobs 1`."
    )


def _in_a_pool(
    work: Callable[[Order], Result], orders: Sequence[Order], jobs: int
) -> Generator[Result, None, None]:
    context, failure = get_context("spawn"), f"Can't start {jobs} worker processes"
    # A screen's stand-in for stderr has no descriptor to hand on.
    with explained(failure), redirect_stderr(sys.__stderr__):
        workers_end, our_end = context.Pipe(duplex=False)
        pool = ProcessPoolExecutor(jobs, context, _start_worker, (workers_end.poll,))
    lock = threading.Lock()

    def stop_workers() -> None:
        with lock:  # on quitting, two threads get here at once
            our_end.close()

    # Python waits for a pool's work before it runs anything of `atexit`'s, so quitting would hang.
    threading._register_atexit(stop_workers)  # type: ignore[attr-defined]
    waiting: deque[Future[Result]] = deque()
    with pool, workers_end, ExitStack() as leaving:
        leaving.callback(stop_workers)
        for order in orders:
            with explained(failure):
                waiting.append(pool.submit(work, order))
            if len(waiting) >= jobs * _ORDERS_TO_A_WORKER:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _start_worker(wait_for_pipe: Callable[[None], bool]) -> None:
    """Makes a worker end as soon as the pipe closes, which it does if the work is given up or the program killed."""

    def end_with_the_pipe() -> None:
        with suppress(OSError):
            wait_for_pipe(None)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the program that started it says what to do
    threading.Thread(target=end_with_the_pipe, daemon=True).start()
