"""Empty databases for tests. AFFRAY_TEST_POSTGRES names a PostgreSQL in which to make them."""

import os
import secrets
import sqlite3
from contextlib import closing, contextmanager

import pytest

KINDS = ["sqlite", "postgres"]


def postgres_url():
    if url := os.environ.get("AFFRAY_TEST_POSTGRES"):
        return url
    missing = "needs PostgreSQL: run `source .ci/postgres`, or set AFFRAY_TEST_POSTGRES"
    if os.environ.get("CI") == "true":
        pytest.fail(missing)
    return pytest.skip(missing)


def sql(database, statement, values=None):
    """Goes behind the store's back."""
    if database.startswith("postgres"):
        import psycopg

        with psycopg.connect(database, autocommit=True) as connection:
            cursor = connection.execute(statement.replace("?", "%s"), values)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(statement, values or ()).fetchall()


@contextmanager
def empty_database(kind, folder):
    if kind == "sqlite":
        yield str(folder / "campaign.db")
        return
    url, name = postgres_url(), f"affray_test_{secrets.token_hex(6)}"
    sql(url, f"CREATE SCHEMA {name}")
    try:
        yield f"{url}{'&' if '?' in url else '?'}options=-csearch_path%3D{name}"
    finally:
        sql(url, f"DROP SCHEMA {name} CASCADE")


@contextmanager
def own_postgres_database():
    """A whole database, which a test may shut, and its name."""
    url, name = postgres_url(), f"affray_test_{secrets.token_hex(6)}"
    sql(url, f"CREATE DATABASE {name}")
    try:
        yield f"{url}{'&' if '?' in url else '?'}dbname={name}", name
    finally:
        sql(url, f"DROP DATABASE {name} WITH (FORCE)")
