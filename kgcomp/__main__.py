"""The entry point of `kgcomp` and `python -m kgcomp`."""

import sys


def run() -> None:
    try:
        from kgcomp.cli.main import main  # slow enough to be interrupted

        main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    run()
