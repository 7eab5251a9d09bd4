"""Other people's servers, which some tests start for themselves."""

import shutil
import socket

import pytest


def program(name):
    return (
        shutil.which(name) or shutil.which(name, path="/usr/sbin") or pytest.skip(f"needs {name}")
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]
