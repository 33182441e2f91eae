"""Keeps slow results between runs."""

import hashlib
import pickle
import sqlite3
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


class Cache:
    def __init__(self, file: Path | None) -> None:
        """With no file, results last for this run only."""
        self.database = sqlite3.connect(file or ":memory:", isolation_level=None, timeout=60)
        self.database.executescript(
            "pragma journal_mode = wal; pragma synchronous = off;"
            "create table if not exists results (key blob primary key, value blob)"
        )

    def get(self, question: str, model: bytes, compute: Callable[[], T], afresh: bool = False) -> T:
        key = hashlib.sha256(question.encode() + b"\0" + model).digest()
        row = None if afresh else self.database.execute("select value from results where key = ?", [key]).fetchone()
        value: T = pickle.loads(zlib.decompress(row[0])) if row else compute()
        if not row:
            self.database.execute("replace into results values (?, ?)", [key, zlib.compress(pickle.dumps(value), 1)])
        return value
