"""Compose's own reading of the file. Nothing here needs a Docker engine."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

FILE = Path(__file__).parents[1] / "docker" / "compose.yaml"


def config(**variables):
    command = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(command[0]) or subprocess.run([*command, "version"], capture_output=True).returncode:
        pytest.skip("needs Docker Compose")
    arguments = [*command, "-f", FILE, "--env-file", os.devnull, "--profile", "gpu", "config", "--format", "json"]
    return subprocess.run(arguments, env=os.environ | variables, capture_output=True, text=True)


def test_there_is_no_default_password():
    refused = config()
    assert refused.returncode and "Set KGCOMP_NEO4J_PASSWORD" in refused.stderr


def test_ports_are_on_loopback_and_clients_wait_for_a_healthy_database():
    services = json.loads(config(KGCOMP_NEO4J_PASSWORD="long enough").stdout)["services"]
    database = services.pop("neo4j")
    assert {port["host_ip"] for port in database["ports"]} == {"127.0.0.1"}
    assert "long enough" not in str(database["healthcheck"])
    for client in services.values():
        assert client["depends_on"]["neo4j"]["condition"] == "service_healthy"
        assert Path(client["build"]["context"], client["build"]["dockerfile"]).is_file()
    assert services["kgcomp-gpu"]["profiles"] == ["gpu"]
