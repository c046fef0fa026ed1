"""Keep Linux's C library, glibc, from hoarding memory that has been freed."""

import ctypes
import platform
import sys

M_ARENA_MAX = -8  # glibc's number for the setting that limits how many heaps a process has
IS_GLIBC = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"


def share_one_heap() -> None:
    """Let every thread reuse the memory that any thread has freed. Call it before they start.

    Otherwise each thread gets a heap of its own, which stays as large as it ever was.
    """
    if IS_GLIBC:
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def give_back_freed_memory() -> None:
    """Return the heap's gaps to the system. Large arrays lie outside it, and cannot fill them."""
    if IS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)
