"""The commands that run the managed server and Neo4j Browser, and move a whole store."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, confirm

from kgcomp.cli import views
from kgcomp.cli.options import Json, Overwrite, UseDemo, open_store
from kgcomp.cli.output import print_json, print_records, printable, say
from kgcomp.errors import WouldReplaceError

app = Typer()
db = Typer(help="Start, stop, dump or restore the managed Neo4j.", no_args_is_help=True)


@app.command()
def browser(
    open: Annotated[bool, Option(help="Show the page in your web browser.")] = True,
    export: Annotated[
        Path | None, Option(help="Only write the style and favourites to this folder, for another Neo4j Browser.")
    ] = None,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Explore the store in Neo4j Browser, with a tour and the query library."""
    with open_store(demo) as store:
        if export:
            files = store.browser_files(export)
            if json:
                print_json({"path": path} for path in files)
            else:
                say(f"Drop {' and '.join(map(str, files))} on Neo4j Browser's window.")
            return
        served = store.browser(open=open)
    if json:
        print_json([served])
        return
    say(f"Neo4j Browser is {'open' if served.opened else 'ready'} at {served.url}")
    password = f"the password in {served.password_file}" if served.password_file else "your KGCOMP_NEO4J_PASSWORD"
    say(f"Log in to {served.uri} as {served.username}, with {password}")
    say("The tour starts once you are in, and the star at the left lists the queries. `kgcomp db stop` ends it.")


@db.command()
def start(json: Json = False, demo: UseDemo = False) -> None:
    """Start the server, and say how to connect any Neo4j client to it."""
    print_records([open_store(demo).db_start()], json)


@db.command()
def stop(json: Json = False, demo: UseDemo = False) -> None:
    """Stop the server and Browser, and the demo's."""
    stopped = open_store(demo).db_stop()
    if json:
        print_json([{"stopped": stopped}])
    else:
        say("Neo4j has stopped." if stopped else "The managed Neo4j was not running.")


@db.command()
def dump(
    file: Annotated[Path, Argument(help="The file to write.")],
    overwrite: Overwrite = False,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Write the whole store to one file.

    Example: kgcomp db dump store.dump
    """
    with open_store(demo) as store:
        print_records([store.db_dump(file, overwrite=overwrite)], json)


@db.command()
def restore(
    file: Annotated[Path, Argument(help="A file from `kgcomp db dump`.")],
    overwrite: Annotated[
        bool, Option("--yes", "-y", "--overwrite", help="Replace a store that has corpora, without asking.")
    ] = False,
    json: Json = False,
    demo: UseDemo = False,
) -> None:
    """Make this store the one in a dump. If that fails, the store stays as it was.

    Example: KGCOMP_HOME=elsewhere kgcomp db restore store.dump
    """
    with open_store(demo) as store:
        try:
            status = store.db_restore(file, overwrite=overwrite)
        except WouldReplaceError as error:
            if not sys.stdin.isatty():
                raise
            confirm(printable(str(error)).splitlines()[0] + " Replace it?", abort=True, err=True)
            status = store.db_restore(file, overwrite=True)
    views.print_status(status, json)
