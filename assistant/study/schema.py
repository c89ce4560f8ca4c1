"""The store's tables. A released step is never edited: a change is one more step at the end."""

import sqlite3

from assistant.errors import HandlensError

MIGRATIONS = [
    """
    CREATE TABLE study (
        plan TEXT NOT NULL, simulated INTEGER NOT NULL, withdrawals INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE participants (
        pseudonym TEXT PRIMARY KEY COLLATE NOCASE, vision TEXT NOT NULL, tools TEXT NOT NULL
    );
    CREATE TABLE sessions (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        participant TEXT NOT NULL UNIQUE REFERENCES participants ON DELETE CASCADE,
        started REAL NOT NULL, square_row INTEGER NOT NULL, consents TEXT NOT NULL,
        code TEXT NOT NULL
    );
    CREATE TABLE steps (
        session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE, step INTEGER NOT NULL,
        kind TEXT NOT NULL, prompt TEXT NOT NULL, condition TEXT NOT NULL, task TEXT NOT NULL,
        questionnaire TEXT NOT NULL, item INTEGER NOT NULL, PRIMARY KEY (session, step)
    );
    CREATE TABLE events (
        id INTEGER PRIMARY KEY, session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
        time REAL NOT NULL, step INTEGER NOT NULL, scored INTEGER NOT NULL, kind TEXT NOT NULL,
        name TEXT NOT NULL, value REAL, text TEXT NOT NULL, corrects INTEGER
    );
    CREATE INDEX events_by_session ON events (session);
    CREATE TRIGGER events_stay BEFORE UPDATE ON events
    BEGIN SELECT RAISE(ABORT, 'add a correction instead'); END;
    CREATE TABLE recordings (
        session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE, time REAL NOT NULL,
        kind TEXT NOT NULL, data BLOB NOT NULL
    );
    CREATE INDEX recordings_by_session ON recordings (session, kind);
    """,
    # Version 1 logged each action by the name of its Python class, and version 2 by its tag.
    """
    DROP TRIGGER events_stay;
    WITH tags (old, new) AS (VALUES
        ('Name', 'name'), ('Elaborate', 'elaborate'), ('Colour', 'colour'),
        ('Describe', 'describe'), ('Question', 'ask'), ('Find', 'find'), ('Read', 'read'),
        ('Skip', 'skip'), ('Pause', 'pause'), ('Repeat', 'repeat'), ('Stop', 'stop'),
        ('ZoomBy', 'zoom'), ('PanBy', 'pan'), ('Lock', 'freeze'), ('Reset', 'live'),
        ('Faster', 'speed'), ('NextFilter', 'filter'), ('Begin', 'begin')
    )
    UPDATE events SET name = (SELECT new FROM tags WHERE old = name)
    WHERE kind = 'action' AND name IN (SELECT old FROM tags);
    CREATE TRIGGER events_stay BEFORE UPDATE ON events
    BEGIN SELECT RAISE(ABORT, 'add a correction instead'); END;
    """,
]


def migrate(database: sqlite3.Connection) -> None:
    """Brings a store up to date. Each step is one transaction, so none is ever left half done."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise HandlensError("This study was saved by a newer handlens. Upgrade to open it.")
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        with database:
            database.executescript(f"BEGIN IMMEDIATE; {step}; PRAGMA user_version = {number}")
