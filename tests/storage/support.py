"""Making saves and spoiling them."""

import os
import sqlite3
from contextlib import closing

import pytest

from gm_tool.session.session import Session

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files or signals")
COUNT = "chips Anna +1"


def count_up(table, steps):
    """After it, Anna has as many chips as there were counting steps."""
    if not table.session.state.people:
        table.run("add Anna, Boris 0")
    table.run(*[COUNT] * steps)


def opened(path):
    return closing(Session(path, read_only=True))


def counted(path):
    with opened(path) as session:
        return session.state.people[0].chips


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


def overwrite(path, place, data):
    with path.open("r+b") as file:
        file.seek(place)
        file.write(data)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
