"""Fetch the jars that a lock file pins. A jar enters the cache only once its SHA-256 sum is right."""

import hashlib
import logging
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

import requests
from filelock import FileLock
from jgo.maven import MavenContext

from kgcomp.errors import DownloadError
from kgcomp.progress import Progress
from kgcomp.settings import cache_dir

MIRROR_VARIABLE = "KGCOMP_MAVEN_MIRROR"
REMEDY = f"Check your connection and run the command again, or set {MIRROR_VARIABLE} to a Maven mirror."

# jgo logs a bad checksum and carries on; we raise instead.
logging.getLogger("jgo").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Jar:
    coordinates: str
    sha256: str

    @property
    def cached(self) -> Path:
        return cache_dir() / "jars" / ("-".join(self.coordinates.split(":")[1:]) + ".jar")

    def is_intact(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def fetch(name: str, progress: Progress, lock: Path | None = None) -> list[Path]:
    """The verified jars of "Neo4j", "Browser" or "WordNet", downloading those that are missing or damaged."""
    pins = lock or resources.files("kgcomp.downloads").joinpath(f"{name.lower()}.lock")
    jars = [Jar(*line.split()) for line in pins.read_text(encoding="utf-8").splitlines()]
    with progress.holding(FileLock(cache_dir() / "jars" / f"{name}.lock"), f"another download of {name}"):
        missing = [jar for jar in jars if not jar.is_intact(jar.cached)]
        if missing:
            with progress.task(f"Downloading {name}", len(missing)) as advance, ThreadPoolExecutor(4) as pool:
                for _ in pool.map(_download, missing):
                    advance(1)
    return [jar.cached for jar in jars]


def _download(jar: Jar) -> None:
    group, artifact, version, *classifier = jar.coordinates.split(":")
    mirror = os.environ.get(MIRROR_VARIABLE, "").rstrip("/")
    with tempfile.TemporaryDirectory(dir=jar.cached.parent) as staging:
        maven = MavenContext(repo_cache=Path(staging), remote_repos={"mirror": mirror} if mirror else None, timeout=60)
        try:
            path = maven.project(group, artifact).at_version(version).artifact(*classifier).resolve()
        except requests.RequestException as error:
            # The library's own text repeats the address, which may hold a mirror's password.
            raise DownloadError(
                f"Could not download {jar.coordinates}: the connection failed ({type(error).__name__}).\n{REMEDY}"
            ) from error
        except (RuntimeError, IndexError) as error:  # jgo raises the second on an empty reply
            raise DownloadError(
                f"Could not download {jar.coordinates}: the repository did not serve it.\n{REMEDY}"
            ) from error
        if not jar.is_intact(path):
            raise DownloadError(
                f"The download of {jar.coordinates} is corrupt: its checksum is wrong, so it was discarded.\n{REMEDY}"
            )
        path.replace(jar.cached)
