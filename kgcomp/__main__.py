"""`python -m kgcomp`."""

from kgcomp.cli.main import main

main()
