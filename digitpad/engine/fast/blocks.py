"""Work on blocks of rows that fit the processor's cache, a block per core at a time.

Results come back in row order, so sums do not depend on the number of cores.
"""

import contextvars
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache, cached_property
from queue import SimpleQueue
from typing import TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from digitpad import progress
from digitpad.engine.arrays import Array

T = TypeVar("T")

BLOCK_ROWS = 2048  # a block of features has this many rows
IMAGE_ROWS = 128  # a block of images has fewer, since their features take many temporary arrays
MOST_BLOCKS_PER_TASK = 8
MAX_THREADS = 8  # with more threads than this, memory is the bottleneck
POOL_NAME = "digitpad-block"


def threads() -> int:
    """The cores that this process may use, which can be fewer than the machine has."""
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), MAX_THREADS)
    return min(os.cpu_count() or 1, MAX_THREADS)


class BlasLimit:
    """Holds BLAS to one thread. Its own gain little on thin matrices, and would fight ours.

    The setting is the whole process's, so the first to need it sets it and the last restores it.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders = 0
        self._restore = ExitStack()

    @cached_property
    def _libraries(self) -> ThreadpoolController:
        return ThreadpoolController()

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._lock:
            if not self._holders:
                self._restore.enter_context(self._libraries.limit(limits=1, user_api="blas"))
            self._holders += 1
        try:
            yield
        finally:
            with self._lock:
                self._holders -= 1
                if not self._holders:
                    self._restore.close()


one_blas_thread = BlasLimit().held


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads(), thread_name_prefix=POOL_NAME)


if hasattr(os, "register_at_fork"):  # a forked child has the pool, but none of its threads
    os.register_at_fork(after_in_child=_pool.cache_clear)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """Let Ctrl-C take effect only afterwards. It interrupts no thread but the main one."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    if not is_main_thread or not callable(signal.getsignal(signal.SIGINT)):
        yield
        return
    presses: list[int] = []
    usual_handler = signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual_handler)
        if presses:
            signal.raise_signal(signal.SIGINT)


def _start(work: Callable[[slice], T], blocks: Sequence[slice]) -> list[Callable[[], T]]:
    """Hand blocks to the pool, and return for each a function that waits for its result.

    A KeyboardInterrupt inside the pool's own code can leave one of its locks held, and then the
    program never ends. So Ctrl-C is put off here, and the waiting is on queues, which it spares.
    """

    def start_one(rows: slice) -> Callable[[], T]:
        finished: SimpleQueue[Future[T]] = SimpleQueue()
        context = contextvars.copy_context()  # carries np.errstate into the pool
        _pool().submit(context.run, work, rows).add_done_callback(finished.put)
        return lambda: finished.get().result()

    with _ctrl_c_put_off():
        return [start_one(rows) for rows in blocks]


def in_blocks(work: Callable[[slice], T], count: int, size: int = BLOCK_ROWS) -> Iterator[T]:
    """Yield `work(rows)` for each block of `count` rows."""
    blocks = [slice(start, start + size) for start in range(0, max(count, 1), size)]
    # A pool thread must not wait for the pool, or all of them could end up waiting.
    is_in_pool = threading.current_thread().name.startswith(POOL_NAME)
    if len(blocks) == 1 or is_in_pool:
        yield from map(work, blocks)
        return
    # Starting only a few blocks ahead bounds the memory, and lets a cancelled job stop at once.
    started: deque[Callable[[], T]] = deque()
    with one_blas_thread():
        for first in range(0, len(blocks), MAX_THREADS):
            progress.report()
            started.extend(_start(work, blocks[first : first + MAX_THREADS]))
            while len(started) > MAX_THREADS:
                wait_for_result = started.popleft()
                yield wait_for_result()
        for wait_for_result in started:
            yield wait_for_result()


def map_rows(function: Callable[[Array], Array], rows: Array, size: int = IMAGE_ROWS) -> Array:
    """`function(rows)`, without ever holding its temporary arrays for more than a block."""
    if len(rows) <= size:
        return function(rows)
    first = function(rows[:1])
    result = np.empty((len(rows), *first.shape[1:]), first.dtype)

    def fill(task: slice) -> None:
        for start in range(task.start, min(task.stop, len(rows)), size):
            result[start : start + size] = function(rows[start : start + size])

    # With several blocks to a task, the threads seldom wait for new ones.
    blocks_per_task = min(len(rows) // size // MAX_THREADS + 1, MOST_BLOCKS_PER_TASK)
    for _ in in_blocks(fill, len(rows), size * blocks_per_task):
        pass
    return result


def spread_sample(rows: Array, at_most: int) -> Array:
    """Evenly spaced rows, which stay representative when the data is sorted by class."""
    if len(rows) <= at_most:
        return rows[:]
    chosen = np.linspace(0, len(rows) - 1, at_most).astype(int)
    return np.asarray(rows[chosen])
