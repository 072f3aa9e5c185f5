"""The entry point of `kgcomp` and `python -m kgcomp`."""

import sys


def run() -> None:
    try:  # the imports are slow enough to be interrupted
        _import_driver()
        from kgcomp.cli.main import main

        main()
    except KeyboardInterrupt:
        sys.exit(130)


def _import_driver() -> None:
    """The driver loads pandas if it can, which is half of a look-up's time, to send frames, which we never do."""
    if "pandas" not in sys.modules:
        sys.modules["pandas"] = None  # type: ignore[assignment]
        try:
            import neo4j  # noqa: F401
        finally:
            del sys.modules["pandas"]


if __name__ == "__main__":
    run()
