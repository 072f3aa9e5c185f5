"""The three ways to reach a database: the managed server, the user's own server, and the user's own driver."""

import re
from abc import ABC, abstractmethod

import neo4j

from kgcomp.errors import InputError, ServerError
from kgcomp.server.managed import ManagedServer
from kgcomp.settings import Address

_URI = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[0-9a-fA-F:.]+\])(:[0-9]{1,5})?/?(\?[\w=&-]*)?")


class Endpoint(ABC):
    uri = "your driver's server"  # safe to show; it and `database` are sure once connected
    database: str | None = None
    username: str | None = None

    @abstractmethod
    def connect(self) -> neo4j.Driver: ...

    def disconnect(self) -> None:  # noqa: B027
        """Close what `connect` opened."""

    def reset(self) -> None:  # noqa: B027
        """Do what we may about a database that has stopped working."""


class Outside(Endpoint):
    retry_seconds = 30  # a cluster takes a while to choose a new leader

    def __init__(self, address: Address | None = None) -> None:
        self._address = address
        self._driver: neo4j.Driver | None = None

    def connect(self) -> neo4j.Driver:
        """The same driver for as long as the address holds, since other threads may be using it."""
        address = self._locate()
        if self._driver is None or address != self._address:
            self.disconnect()
            self._address, self._driver = address, self._new_driver(address)
        self.uri, self.database, self.username = address.uri, address.database, address.username
        self._driver.verify_connectivity()
        return self._driver

    def disconnect(self) -> None:
        if self._driver:
            self._driver.close()
        self._driver = None

    def _locate(self) -> Address:
        assert self._address
        return self._address

    def _new_driver(self, address: Address) -> neo4j.Driver:
        if not _URI.fullmatch(address.uri):  # what else it holds may be a password, so it is not repeated
            raise ServerError(
                "KGCOMP_NEO4J_URI is not an address such as neo4j+s://db.example.org or bolt://localhost:7687.\n"
                "Correct it, and give the login only in KGCOMP_NEO4J_USERNAME and KGCOMP_NEO4J_PASSWORD."
            )
        return neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password),
            telemetry_disabled=True,
            max_transaction_retry_time=self.retry_seconds,
        )


class Managed(Outside):
    retry_seconds = 10

    def __init__(self, server: ManagedServer) -> None:
        super().__init__()
        self._server = server

    def reset(self) -> None:
        """Neo4j repairs its database only as it starts, which the next request will have it do."""
        self._server.stop()

    def _locate(self) -> Address:
        return self._server.start()


class Borrowed(Endpoint):
    """The caller owns the driver, and closes it."""

    def __init__(self, driver: neo4j.Driver | None, database: str | None) -> None:
        self._driver, self.database = driver, database

    def connect(self) -> neo4j.Driver:
        if self._driver is None:
            raise InputError(
                "A driver cannot be copied to another process.\nSelect the server with KGCOMP_NEO4J_URI instead."
            )
        address = self._driver.get_server_info().address
        self.uri = f"bolt{'+s' if self._driver.encrypted else ''}://{address}"
        return self._driver
