"""The errors that kgcomp raises on purpose. Each message gives the cause, then the remedy."""


class KgcompError(Exception):
    """The root of every error that a caller can act on."""


class InputError(KgcompError):
    """A file, text or option that cannot be used as given."""


class UnknownWordError(InputError):
    """A word that the store knows nothing about."""


class WouldReplaceError(InputError):
    """The request would replace a store, and that was not confirmed."""


class NotBuiltError(KgcompError):
    """The store is empty, or lacks the derived step that the request needs."""


class DownloadError(KgcompError):
    """The server, WordNet or a model could not be fetched intact."""


class ServerError(KgcompError):
    """Neo4j would not start, could not be reached or holds something else."""


def one_line(error: BaseException | str, limit: int = 200) -> str:
    """Another library's error, cut down to fit inside one of our messages."""
    text = " ".join(str(error).split()) or type(error).__name__
    return text if len(text) <= limit else text[:limit] + "…"
