"""Give freed memory back between a build's steps."""

import ctypes
import gc
import platform


def give_back() -> None:
    """glibc keeps what tensors free, and Python's objects do not reuse it."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
