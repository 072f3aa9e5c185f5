"""Fetch a Universal Dependencies treebank that `loaders/ud.toml` lists."""

import logging
import os
import tomllib
from importlib import resources
from pathlib import Path
from typing import Any

from kgcomp.errors import DownloadError, InputError
from kgcomp.progress import Progress
from kgcomp.settings import cache_dir

PREFIX = "ud:"
SPLITS = ("train", "dev", "test")
MIRROR_VARIABLE = "KGCOMP_UD_MIRROR"


def manifest() -> dict[str, Any]:
    return tomllib.loads(resources.files("kgcomp.loaders").joinpath("ud.toml").read_text(encoding="utf-8"))


def fetch(source: str, progress: Progress) -> tuple[Path, str]:
    """The cached file of `ud:en_ewt` or `ud:en_ewt:dev`, and its licence."""
    listed = manifest()
    name, _, split = source.lower().removeprefix(PREFIX).partition(":")
    split = split or "train"
    if name not in listed["treebanks"]:
        raise InputError(
            f"{source} is not a treebank that kgcomp lists.\n"
            f"Use one of {', '.join(listed['treebanks'])}; or download yours and import the file."
        )
    if split not in SPLITS:
        raise InputError(f"{source}: there is no split {split!r}.\nEnd the name with :train, :dev or :test.")
    treebank = listed["treebanks"][name]
    progress.note(
        f"{treebank['repository']} {listed['release']}, {split} split. Licence: {treebank['licence']}. "
        f"Its authors and how to cite them: {listed['home']}/{treebank['repository']}"
    )
    mirror = os.environ.get(MIRROR_VARIABLE, "").rstrip("/") or listed["files"]
    file = f"{name}-ud-{split}.conllu"
    url = f"{mirror}/{treebank['repository']}/{listed['release']}/{file}"
    with progress.task(f"Fetching {file}"):
        path = _retrieve(url, treebank.get("sha256", {}).get(split), cache_dir() / "ud" / listed["release"] / file)
    return path, treebank["licence"]


def _retrieve(url: str, sha256: str | None, path: Path) -> Path:
    import pooch
    import requests

    pooch.get_logger().setLevel(logging.ERROR)
    remedy = f"Check your connection and run the command again, or set {MIRROR_VARIABLE} to a mirror."
    try:
        return Path(pooch.retrieve(url, sha256, path.name, path.parent))
    except requests.RequestException as error:
        # The library's own text repeats the address, which may hold a mirror's password.
        cause = f"HTTP {error.response.status_code}" if error.response is not None else type(error).__name__
        raise DownloadError(f"Could not download {path.name} ({cause}).\n{remedy}") from error
    except ValueError as error:
        cause = "its checksum is wrong" if "hash" in str(error) else "the mirror's address is not HTTP"
        raise DownloadError(f"Could not download {path.name}: {cause}.\n{remedy}") from error
