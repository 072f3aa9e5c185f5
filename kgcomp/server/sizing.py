"""How much memory the managed server may take. It takes only as much of that as the store needs."""

import os
import re
from contextlib import suppress
from pathlib import Path

import psutil

from kgcomp.errors import ServerError

HEAP_SHARE, PAGE_CACHE_SHARE = 12, 16  # small, since a build's own process needs the most
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def machine_megabytes() -> int:
    limits = [psutil.virtual_memory().total]
    for file in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # absent, or "max"
            limits.append(int(Path(file).read_text()))
    return int(min(limits)) >> 20


def heap(machine: int) -> int:
    """In megabytes, as `machine` is."""
    default = max(min(machine // HEAP_SHARE, 16_384), min(machine // 3, 1_024))
    size = os.environ.get("KGCOMP_HEAP") or f"{default}m"
    if not re.fullmatch(r"[1-9][0-9]*[mg]", size, re.IGNORECASE):
        raise ServerError(f"Neo4j would not start: KGCOMP_HEAP is {size!r}.\nSet it to a size such as 800m or 4g.")
    return int(size[:-1]) * (1024 if size[-1] in "gG" else 1)


def page_cache(machine: int) -> str:
    return f"{max(machine // PAGE_CACHE_SHARE, 64)}m"
