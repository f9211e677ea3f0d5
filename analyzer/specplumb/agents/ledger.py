"""What each session has been told, so that nothing is said twice and no turn is prolonged for ever."""

import contextlib
import os
import sqlite3
import time

MOST_ROUNDS = 3
"""Turns in a row that may be prolonged, where the agent does not say that one was."""
_KEPT_SECONDS = 14 * 24 * 3600
_TABLES = """
    CREATE TABLE IF NOT EXISTS told (session TEXT, finding TEXT, time REAL, UNIQUE (session, finding));
    CREATE TABLE IF NOT EXISTS rounds (session TEXT, agent TEXT, time REAL);
"""


def claim(git_dir: str, session: str, agent: str, fingerprints: set[str], may_go_on: bool) -> set[str]:
    """Of the findings that stand, those to tell now. In one transaction: two hooks can fire at once."""
    path, now = os.path.join(git_dir, "specplumb", "agents.sqlite"), time.time()
    if not (fingerprints or os.path.exists(path)):
        return set()
    os.makedirs(os.path.dirname(path), exist_ok=True)
    session = ascii(session)
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=10)) as ledger, ledger:
            ledger.executescript(f"BEGIN IMMEDIATE; {_TABLES}")
            for table in ("told", "rounds"):
                ledger.execute(f"DELETE FROM {table} WHERE time < ?", (now - _KEPT_SECONDS,))
            told = {
                row[0] for row in ledger.execute("SELECT finding FROM told WHERE session = ?", (session,))
            }
            # What was mended and is broken again is news.
            mended = [(session, each) for each in told - fingerprints]
            ledger.executemany("DELETE FROM told WHERE session = ? AND finding = ?", mended)
            of_agent = "FROM rounds WHERE session = ? AND agent = ?"
            (rounds,) = ledger.execute(f"SELECT count(*) {of_agent}", (session, agent)).fetchone()
            if not (may_go_on and rounds < MOST_ROUNDS and (news := fingerprints - told)):
                ledger.execute(f"DELETE {of_agent}", (session, agent))
                return set()
            ledger.executemany("INSERT INTO told VALUES (?, ?, ?)", [(session, each, now) for each in news])
            ledger.execute("INSERT INTO rounds VALUES (?, ?, ?)", (session, agent, now))
            return news
    except sqlite3.DatabaseError as error:
        if not isinstance(error, sqlite3.OperationalError):  # it is damaged, so the next turn starts afresh
            os.unlink(path)
        raise
