"""Speed: work on blocks of rows that fit the processor's cache, a block per core at a time.

Results come back in row order, so sums do not depend on the number of cores.
"""

import contextvars
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from digitpad import progress
from digitpad.engine.arrays import Array

T = TypeVar("T")

BLOCK_ROWS = 2048
THREADS = min(os.cpu_count() or 1, 8)
POOL_NAME = "digitpad-block"


def one_blas_thread() -> AbstractContextManager[Any]:
    """BLAS's own threads gain little on thin matrices, and would fight ours for the cores."""
    limits: AbstractContextManager[Any] = threadpool_limits(1, user_api="blas")
    return limits


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(THREADS, thread_name_prefix=POOL_NAME)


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
    for rows in blocks:
        progress.report()
        context = contextvars.copy_context()  # carries np.errstate into the pool
        queue.append(_pool().submit(context.run, work, rows))
        if len(queue) > 4 * THREADS:
            yield queue.popleft().result()
    for future in queue:
        yield future.result()


def map_rows(function: Callable[[Array], Array], rows: Array, size: int = 256) -> Array:
    """`function(rows)`, without ever holding its temporary arrays for more than a block."""
    result, done = None, 0
    for block in in_blocks(lambda part: function(rows[part]), len(rows), size):
        if result is None:
            result = np.empty((len(rows), *block.shape[1:]), block.dtype)
        result[done : done + len(block)] = block
        done += len(block)
    assert result is not None  # there is always a first block
    return result


def spread_sample(rows: Array, at_most: int) -> Array:
    """Evenly spaced rows, which stay representative when the data is sorted by class."""
    if len(rows) <= at_most:
        return rows
    return rows.take(np.linspace(0, len(rows) - 1, at_most).astype(int), axis=0)


def covariance(rows: Array) -> tuple[Array, Array]:
    """The mean and the covariance matrix of the rows."""
    mean = rows.mean(axis=0, dtype=np.float64).astype(rows.dtype)

    def scatter(part: slice) -> Array:
        centred = rows[part] - mean
        product: Array = centred.T @ centred
        return product

    return mean, np.asarray(sum(in_blocks(scatter, len(rows)))) / len(rows)
