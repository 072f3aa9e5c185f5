"""The driver's failures as our errors."""

from neo4j.exceptions import AuthError, ClientError, DriverError, Neo4jError

from kgcomp.errors import InputError, ServerError, one_line
from kgcomp.graph.endpoints import Endpoint, Managed

DELETED_MEANWHILE = "Neo.ClientError.Statement.EntityNotFound"
_BROKEN = ("DatabaseUnavailable", "TransactionCommitFailed", "TransactionLogError", "TransactionStartFailed")


def is_broken(error: Neo4jError | DriverError) -> bool:
    """Whether the database has stopped taking work, as it does once its disk is full."""
    return isinstance(error, Neo4jError) and (error.code or "").endswith(_BROKEN)


def explained(error: Neo4jError | DriverError, endpoint: Endpoint) -> ServerError:
    is_managed, where = isinstance(endpoint, Managed), f"Neo4j at {endpoint.uri}"
    if isinstance(error, AuthError):
        login = (
            "the file neo4j/password in the store's folder"
            if is_managed
            else "that KGCOMP_NEO4J_USERNAME and KGCOMP_NEO4J_PASSWORD are set and right"
        )
        return ServerError(f"{where} refused the login.\nCheck {login}.")
    if isinstance(error, DriverError):
        remedy = (
            "" if is_managed else " If it recurs, check that the server runs, and KGCOMP_NEO4J_URI; +s there needs TLS."
        )
        return ServerError(f"Could not talk to {where}: {one_line(error)}\nRun the command again.{remedy}")
    return ServerError(f"{where} failed: {one_line(error.message or error)}\n{_remedy(error, is_managed)}")


def of_query(error: ClientError) -> Exception:
    """A refusal of a user's own query, unless the fault lies with the login or the database."""
    if isinstance(error, AuthError) or (error.code or "").endswith("DatabaseNotFound"):
        return error
    if error.code == "Neo.ClientError.Statement.AccessMode":
        return InputError(
            "That query writes, and `query` is read-only.\nChange the store with `import`, `remove` and `build`."
        )
    if "TransactionTimedOut" in (error.code or ""):
        return InputError("The query ran past its time limit.\nStart it from one word, or give it a LIMIT.")
    return InputError(f"Neo4j refused the query: {error.message}\nCorrect the query or its -p KEY=VALUE parameters.")


def _remedy(error: Neo4jError, is_managed: bool) -> str:
    code = error.code or ""
    if "Memory" in code:
        more = "Run `kgcomp db stop`, set KGCOMP_HEAP higher (say 4g)" if is_managed else "Give the server more heap"
        return f"{more} and run the command again."
    if is_broken(error):
        return "Check that the server's disk has space, and run the command again. Nothing that was stored is lost."
    if code.endswith("DatabaseNotFound"):
        return "Set KGCOMP_NEO4J_DATABASE to a database that exists."
    if code.endswith("Forbidden"):
        return "Log in as a user who may write to this database and create its indexes."
    if code.endswith("SyntaxError"):
        return "Check that the server is Neo4j 5.26 or later."
    return "Run the command again; if it recurs, the server's logs/debug.log has the details."
