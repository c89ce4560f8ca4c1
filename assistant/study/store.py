"""One study's folder: its SQLite store, and the reports made from it."""

import re
import shutil
import sqlite3
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path
from typing import Any, NamedTuple, Self

from assistant.errors import BadInput, HandlensError
from assistant.paths import home_folder
from assistant.study.participants import Participant
from assistant.study.plan import Plan
from assistant.study.schema import migrate
from assistant.study.script import Step, latin_square, session_steps

STORE_FILE = "study.sqlite"


class NotStored(HandlensError):
    """The disk is full, or the store cannot be written for another reason."""


class Withdrawn(HandlensError):
    """The session's participant has been erased meanwhile."""


class Entry(NamedTuple):
    """One line of a session's log. `time` is in seconds from the consent."""

    time: float
    step: int
    scored: bool
    kind: str
    name: str = ""
    value: float | None = None
    text: str = ""
    corrects: int | None = None


class SessionRow(NamedTuple):
    id: int
    participant: str
    started: float  # seconds since 1970
    square_row: int
    consents: str  # the kinds of consent that were given, with spaces between
    code: str  # the secret in the participant's link


def slug(title: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", title.lower()))


def study_names() -> list[str]:
    return sorted(path.parent.name for path in home_folder().glob(f"studies/*/{STORE_FILE}"))


class Study:
    """An open store. Any thread may use it."""

    def __init__(self, folder: Path):
        self.folder, self.name, self.reports = folder, folder.name, folder / "reports"
        self._lock = threading.RLock()
        with self._explained():
            self._database = sqlite3.connect(folder / STORE_FILE, 5, check_same_thread=False)
            # FULL, so that what was acknowledged outlasts a power cut too.
            for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
                self._database.execute(f"PRAGMA {pragma}")
            self._database.execute("PRAGMA secure_delete=ON")
            migrate(self._database)

    @classmethod
    def open(cls, name: str) -> Self:
        if slug(name) not in (names := study_names()):
            known = f"These exist: {', '.join(names)}." if names else "There are none yet."
            raise BadInput(f"There is no study called {name}. {known}")
        return cls(home_folder() / "studies" / slug(name))

    @classmethod
    def create(cls, plan: Plan, simulated: bool = False) -> Self:
        """Makes a study, or replaces the plan of one with this title if it has no real session."""
        if not (name := slug(f"{plan.title} {'simulated' * simulated}")):
            raise BadInput("The plan's title needs a letter or a digit.")
        folder = home_folder() / "studies" / name
        try:
            for level in (home_folder(), folder.parent, folder):
                level.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise NotStored(f"{folder} could not be made: {error.strerror}.") from error
        study = cls(folder)
        with study._writing() as database:
            if simulated and study.rows("SELECT 1 FROM study WHERE simulated"):
                database.execute("DELETE FROM participants")
            if study.sessions():
                raise BadInput(f"{name} has sessions, so its plan is fixed. Give this a new title.")
            row = plan.model_dump_json(), simulated, study.withdrawals
            database.execute("DELETE FROM study")
            database.execute("INSERT INTO study VALUES (?, ?, ?)", row)
        return study

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, self._explained():
            return self._database.execute(query, values).fetchall()

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """Holds one read transaction, so that several queries agree while sessions go on."""
        with self._lock, self._explained(), self._database:
            self._database.execute("BEGIN")
            yield self._database

    @property
    def plan(self) -> Plan:
        for (plan,) in self.rows("SELECT plan FROM study"):
            return Plan.model_validate_json(plan)
        raise BadInput(f"{self.name} was never given its plan. Add the plan again.")

    @property
    def simulated(self) -> bool:
        return bool(self.rows("SELECT 1 FROM study WHERE simulated"))

    def participants(self) -> list[Participant]:
        return [Participant(*row) for row in self.rows("SELECT * FROM participants ORDER BY rowid")]

    def pseudonym(self, typed: str) -> str:
        for (found,) in self.rows("SELECT pseudonym FROM participants WHERE pseudonym = ?", typed):
            return found
        raise BadInput(f"{self.name} has no participant called {typed}.")

    def add(self, participants: Iterable[Participant]) -> None:
        """Adds participants. One who is there already keeps their session and unreplaced notes."""
        with self._writing() as database:
            database.executemany(
                """INSERT INTO participants VALUES (?, ?, ?) ON CONFLICT (pseudonym) DO UPDATE SET
                vision = coalesce(nullif(excluded.vision, ''), vision),
                tools = coalesce(nullif(excluded.tools, ''), tools)""",
                map(astuple, participants),
            )

    def sessions(self) -> dict[str, SessionRow]:
        return {row[1]: SessionRow(*row) for row in self.rows("SELECT * FROM sessions")}

    def states(self) -> dict[str, str]:
        """Maps each participant who has a session to "under way" or "ended"."""
        last = {name: self.entries(row.id, "step", last=1) for name, row in self.sessions().items()}
        return {
            name: "ended" if any(e.name == "end" for e in entries.values()) else "under way"
            for name, entries in last.items()
        }

    def session(self, participant: str) -> SessionRow:
        if not (session := self.sessions().get(self.pseudonym(participant))):
            raise BadInput(f"{participant} has had no session.")
        return session

    def begin(self, participant: str, started: float, consents: str, code: str) -> SessionRow:
        """Stores a new session. It gets the least used order, so a withdrawal is replaced."""
        with self._writing() as database:
            plan, used = self.plan, Counter(row.square_row for row in self.sessions().values())
            row = min(range(len(latin_square(len(plan.conditions)))), key=used.__getitem__)
            fields = participant, started, row, consents, code
            key = database.execute("INSERT INTO sessions VALUES (NULL, ?, ?, ?, ?, ?)", fields)
            database.executemany(
                "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [(key.lastrowid, n, *astuple(s)) for n, s in enumerate(session_steps(plan, row))],
            )
        return self.session(participant)

    def steps(self, session: int) -> list[Step]:
        rows = self.rows("SELECT * FROM steps WHERE session = ? ORDER BY step", session)
        return [Step(*row[2:]) for row in rows]

    def entries(self, session: int, *kinds: str, last: int = -1) -> dict[int, Entry]:
        """A session's entries by their numbers, oldest first. `last` keeps only so many newest."""
        only = f"AND kind IN ({', '.join('?' * len(kinds))})" if kinds else ""
        query = f"SELECT * FROM events WHERE session = ? {only} ORDER BY id DESC LIMIT ?"
        return {
            row[0]: Entry(*row[2:]) for row in reversed(self.rows(query, session, *kinds, last))
        }

    def recordings(self, session: int, kind: str) -> Iterator[tuple[float, bytes]]:
        """Yields the recordings one at a time, since video is large."""
        query = "SELECT rowid FROM recordings WHERE session = ? AND kind = ? ORDER BY rowid"
        for (key,) in self.rows(query, session, kind):
            yield from self.rows("SELECT time, data FROM recordings WHERE rowid = ?", key)

    def append(
        self,
        session: int,
        entries: Sequence[Entry],
        recordings: Sequence[tuple[float, str, bytes]] = (),
    ) -> None:
        with self._writing() as database:
            database.executemany(
                f"INSERT INTO events VALUES (NULL, {session:d}, ?, ?, ?, ?, ?, ?, ?, ?)", entries
            )
            database.executemany(
                f"INSERT INTO recordings VALUES ({session:d}, ?, ?, ?)", recordings
            )

    @property
    def withdrawals(self) -> int:
        return sum(count for (count,) in self.rows("SELECT withdrawals FROM study"))

    @contextmanager
    def reporting(self) -> Iterator[Path]:
        """Yields the reports' folder, and deletes it afterwards if someone withdrew meanwhile."""
        before = self.withdrawals
        try:
            yield self.reports
        finally:
            if self.withdrawals != before:
                shutil.rmtree(self.reports, ignore_errors=True)
                raise BadInput("Someone withdrew while this was being made. Ask for it again.")

    def withdraw(self, participant: str) -> None:
        """Erases the person from the store and its journal, and deletes every report."""
        pseudonym = self.pseudonym(participant)
        self._delete_reports()  # first, since it frees space, and a failure can be tried again
        with self._writing() as database:
            database.execute("DELETE FROM participants WHERE pseudonym = ?", (pseudonym,))
            database.execute("UPDATE study SET withdrawals = withdrawals + 1")
        self.scrub()

    def scrub(self) -> None:
        """Rewrites the store, since old copies of erased rows can lie in its gaps and journal."""
        self._delete_reports()
        try:
            self.rows("VACUUM")
            ((busy, *_),) = self.rows("PRAGMA wal_checkpoint(TRUNCATE)")
            if busy:
                raise NotStored("Another program has the store open.")
        except NotStored as error:
            raise NotStored(
                f"The rows are deleted, but traces may remain. {error} Once that is mended, run:"
                f" handlens study scrub {self.name}"
            ) from error

    def _delete_reports(self) -> None:
        try:
            if self.reports.exists():
                shutil.rmtree(self.reports)
        except OSError as error:
            raise NotStored(f"Close {error.filename}, so that it can be erased.") from error

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield self._database

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            name = getattr(error, "sqlite_errorname", "")
            if name == "SQLITE_CONSTRAINT_FOREIGNKEY":
                raise Withdrawn("This participant has withdrawn.") from error
            if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                raise NotStored("The disk is full, or cannot be written.") from error
            raise NotStored(f"The store of {self.name} cannot be used: {error}.") from error
