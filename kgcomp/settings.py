"""Where things live, as the environment says."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Address:
    """How to reach and log in to a Neo4j database."""

    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None


def default_home() -> Path:
    return _folder("KGCOMP_HOME", platformdirs.user_data_dir("kgcomp"))


def cache_dir() -> Path:
    """Downloads and computed word vectors, shared between stores."""
    return _folder("KGCOMP_CACHE", platformdirs.user_cache_dir("kgcomp"))


def outside_server() -> Address | None:
    """The user's own server, if they selected one in place of the managed one."""
    uri = os.environ.get("KGCOMP_NEO4J_URI")
    if not uri:
        return None
    return Address(
        uri,
        os.environ.get("KGCOMP_NEO4J_USERNAME") or "neo4j",
        os.environ.get("KGCOMP_NEO4J_PASSWORD", ""),
        os.environ.get("KGCOMP_NEO4J_DATABASE") or None,
    )


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().resolve()
