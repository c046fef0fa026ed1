"""Work on blocks of rows that fit the processor's cache, a block per core at a time.

Results come back in row order, so sums do not depend on the number of cores.
"""

import contextvars
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from digitpad import progress
from digitpad.engine.arrays import Array

T = TypeVar("T")

BLOCK_ROWS = 2048  # of features
IMAGE_ROWS = 128  # of images, whose features take many temporary arrays
MAX_THREADS = 8  # beyond that, memory is the bottleneck
PIECE = 2**25 + 1  # bytes; too many for the C library to keep for one thread
POOL_NAME = "digitpad-block"


def threads() -> int:
    """The cores that this process may use, which can be fewer than the machine has."""
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, MAX_THREADS)


class Blas:
    """BLAS's own threads gain little on thin matrices, and would fight ours for the cores.

    Its setting is the whole process's, so the first to need it sets it and the last restores it.
    """

    lock, holders, limit = threading.Lock(), 0, ExitStack()
    controller = staticmethod(cache(ThreadpoolController))


@contextmanager
def one_blas_thread() -> Iterator[None]:
    with Blas.lock:
        if not Blas.holders:
            Blas.limit.enter_context(Blas.controller().limit(limits=1, user_api="blas"))
        Blas.holders += 1
    try:
        yield
    finally:
        with Blas.lock:
            Blas.holders -= 1
            if not Blas.holders:
                Blas.limit.close()


@cache
def _pool() -> ThreadPoolExecutor:
    # Once glibc has seen a block this large freed, it keeps freed memory for the next temporary
    # array, instead of returning it to the system and paying for every page again.
    np.empty(30_000_000, np.uint8)
    return ThreadPoolExecutor(threads(), thread_name_prefix=POOL_NAME)


if hasattr(os, "register_at_fork"):  # a forked child has the pool, but none of its threads
    os.register_at_fork(after_in_child=_pool.cache_clear)


def in_blocks(work: Callable[[slice], T], count: int, size: int = BLOCK_ROWS) -> Iterator[T]:
    """Yield `work(rows)` for each block of `count` rows."""
    blocks = [slice(start, start + size) for start in range(0, max(count, 1), size)]
    # A pool thread must not wait for the pool, or all of them could end up waiting.
    if len(blocks) == 1 or threading.current_thread().name.startswith(POOL_NAME):
        yield from map(work, blocks)
        return
    # A short queue bounds the memory, and lets a cancelled job stop at once.
    queue: deque[Future[T]] = deque()
    with one_blas_thread():
        for rows in blocks:
            progress.report()
            context = contextvars.copy_context()  # carries np.errstate into the pool
            queue.append(_pool().submit(context.run, work, rows))
            if len(queue) > 2 * MAX_THREADS:
                yield queue.popleft().result()
        for future in queue:
            yield future.result()


@contextmanager
def warming_memory(size: int) -> Iterator[None]:
    """Touch up to that many bytes on a spare core, and give them back when the block ends.

    On a virtual machine, the first touch of free memory costs as much as computing features into
    it. Memory that was in use a moment ago is handed out first, and costs nothing.
    """
    is_over = threading.Event()

    def touch() -> None:
        held: list[Array] = []
        while len(held) * PIECE < size and not is_over.is_set():
            held.append(np.ones(PIECE, np.uint8))

    toucher = threading.Thread(target=touch, name=POOL_NAME)
    toucher.start()
    try:
        yield
    finally:
        is_over.set()
        toucher.join()


def map_rows(function: Callable[[Array], Array], rows: Array, size: int = IMAGE_ROWS) -> Array:
    """`function(rows)`, without ever holding its temporary arrays for more than a block."""
    if len(rows) <= size:
        return function(rows)
    first = function(rows[:1])
    result = np.empty((len(rows), *first.shape[1:]), first.dtype)

    def fill(part: slice) -> None:
        # Several blocks to a task, so that the threads seldom wait for new ones.
        for start in range(part.start, min(part.stop, len(rows)), size):
            result[start : start + size] = function(rows[start : start + size])

    deque(in_blocks(fill, len(rows), size * min(len(rows) // size // 8 + 1, 8)), maxlen=0)
    return result


def spread_sample(rows: Array, at_most: int) -> Array:
    """Evenly spaced rows, which stay representative when the data is sorted by class."""
    if len(rows) <= at_most:
        return rows[:]
    return np.asarray(rows[np.linspace(0, len(rows) - 1, at_most).astype(int)])
