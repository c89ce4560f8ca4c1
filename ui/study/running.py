"""The study sessions that this server is running."""

import asyncio
import hashlib
import logging
import secrets
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from assistant.errors import BadInput, HandlensError
from assistant.paths import home_folder, kept_secret
from assistant.study import script
from assistant.study.session import SessionRun
from assistant.study.store import NotStored, Study, Withdrawn, study_names
from ui.study.participant import ParticipantSession

log = logging.getLogger(__name__)
FLUSH_INTERVAL = 0.5  # seconds


class RunningSessions:
    def __init__(self, model: Path):
        self._model = model
        self.runs: dict[str, SessionRun] = {}  # by the code in the participant's link
        self.pages: dict[str, ParticipantSession] = {}
        self.phone_link = ""  # the link for phones; empty without --lan

    @cached_property
    def key(self) -> str:
        """The secret that opens the Study page. No participant's link holds it."""
        try:
            return kept_secret(home_folder() / "tester-key")
        except (HandlensError, OSError):  # a full disk must not keep the app itself from starting
            return secrets.token_hex(16)

    @cached_property
    def _model_hash(self) -> str:
        files = sorted(self._model.glob("*.onnx"))
        return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()

    def begin(self, name: str, participant: str) -> SessionRun:
        """Begins a participant's session, or returns the one that they already have."""
        with Study.open(name) as study:
            name, participant = study.name, study.pseudonym(participant)
        for run in self._runs_of(name, participant):
            if run.session or run.step.kind == "consent":
                return run
        run = SessionRun(Study.open(name), participant, self._model_hash)
        self.runs[run.code] = run
        return run

    def find(self, code: str) -> SessionRun:
        """The session with this code. After a restart, it is resumed from its study's store."""
        if code in self.runs:
            return self.runs[code]
        for name in study_names():
            with suppress(HandlensError), Study.open(name) as study:
                for session in study.sessions().values():
                    if session.code == code:
                        return self.begin(name, session.participant)
        raise BadInput("This session is over, or its link has changed. Ask the tester.")

    def changed(self, run: SessionRun) -> None:
        if page := self.pages.get(run.code):
            page.follow()

    def stop(self, name: str, participant: str) -> None:
        """Stops the session of a participant who withdraws, and drops what is not yet stored."""
        for run in self._runs_of(name, participant):
            run.close(script.ERASED)
            self.changed(run)

    def forget_unconsented(self, name: str) -> None:
        """Ends the study's sessions that still await consent, since its plan has been replaced."""
        for run in self.runs.values():
            if run.study.name == name and not run.session:
                run.end()

    async def flush_forever(self) -> None:
        """Stores the logs, and minds the time limits, until it is cancelled."""
        try:
            while True:
                await asyncio.sleep(FLUSH_INTERVAL)
                for run in list(self.runs.values()):
                    await self._keep(run)
        finally:
            for run in self.runs.values():
                with suppress(HandlensError):
                    run.flush()

    async def _keep(self, run: SessionRun) -> None:
        try:
            run.tick()
            if run.log and run.log.waiting:
                await asyncio.to_thread(run.flush)
        except Withdrawn:  # the participant was withdrawn from the command line
            run.close(script.ERASED)
        except NotStored:
            pass  # the entries are kept for the next try, and both pages report the trouble
        except Exception:  # the other sessions must still be stored
            log.exception("The session of %s could not be kept", run.participant)
        self.changed(run)

    def _runs_of(self, name: str, participant: str) -> list[SessionRun]:
        return [
            r for r in self.runs.values() if (r.study.name, r.participant) == (name, participant)
        ]
