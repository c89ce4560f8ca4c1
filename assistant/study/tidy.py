"""Loads a study as tidy pandas tables: `load("my-study").tasks`."""

from functools import cached_property

import numpy as np
import pandas as pd

from assistant.gestures import ACTING
from assistant.study.questionnaires import QUESTIONNAIRES
from assistant.study.store import Study

KEY, WHERE = ["session", "step"], ["participant", "condition", "task"]
_TYPES = {"kind": "category", "scored": bool, "corrects": "Int64", "name": "str", "text": "str"}
_TYPES |= dict.fromkeys(["id", *KEY], int) | dict.fromkeys(["time", "value"], float)


def load(name: str) -> "Tables":
    with Study.open(name) as study:
        return Tables(study)


class Tables:
    """A study's data as DataFrames. dictionary.py describes every column."""

    def __init__(self, study: Study):
        with study.snapshot() as database:
            self.plan, self.simulated = study.plan, study.simulated
            self.withdrawals = study.withdrawals
            people, self._sessions, steps, self._log = (
                pd.read_sql(f"SELECT * FROM {table} ORDER BY rowid", database)
                for table in ("participants", "sessions", "steps", "events")
            )
        self.participants = people.rename(columns={"pseudonym": "participant"})
        self.participants["simulated"] = self.simulated
        names = self._sessions.set_index("id").participant
        self.steps = steps.assign(participant=steps.session.map(names)).rename(
            columns={"kind": "phase"}
        )
        self.steps = self.steps.astype(dict.fromkeys(KEY, int))
        self._log = self._log.astype(_TYPES)
        self._log["current"] = ~self._log.id.isin(self._log.corrects.dropna())

    def current(self, *kinds: str) -> pd.DataFrame:
        """The entries of these kinds that no correction has replaced, with their steps."""
        chosen = self._log[self._log.kind.isin(kinds) & self._log.current]
        return chosen.merge(self.steps.drop(columns="prompt"), on=KEY)

    def first_times(self, ids: pd.Series) -> list[float]:
        """When each entry was made or, for a correction, the entry that it goes back to."""
        earlier = dict(self._log[["id", "corrects"]].dropna().itertuples(index=False))

        def first(key: int) -> int:
            return first(earlier[key]) if key in earlier else key

        return self._log.time.to_numpy()[self._log.id.searchsorted(list(map(first, ids)))].tolist()

    @cached_property
    def events(self) -> pd.DataFrame:
        events = self._log.merge(self.steps[[*KEY, *WHERE, "phase"]], on=KEY)
        rest = "step", "phase", "scored", "time", "kind", "name", "value", "text", "corrects"
        return events[["id", *WHERE, *rest, "current"]]

    @cached_property
    def sessions(self) -> pd.DataFrame:
        def joined(rows: pd.DataFrame, column: str) -> pd.Series:
            return ids.map(rows.groupby("session")[column].agg(lambda v: ", ".join(v.unique())))

        ids, steps = self._sessions.id, self.current("step")
        return pd.DataFrame(
            {
                "participant": self._sessions.participant,
                "started": pd.to_datetime(self._sessions.started.round(), unit="s", utc=True),
                "seconds": ids.map(self._log.groupby("session").time.max()),
                "finished": ids.isin(steps.session[steps.phase == "end"]),
                "order": joined(self.steps[self.steps.phase == "task"], "condition"),
                "consents": self._sessions.consents,
                "app_version": joined(self.current("session"), "text"),
                "model_hash": joined(self.current("model"), "text"),
            }
        )

    @cached_property
    def triggers(self) -> pd.DataFrame:
        actions = self.current("action")
        # To elaborate only adds to a name, and that has been counted already.
        actions = actions[
            actions.scored & actions.text.isin(ACTING) & (actions.name != "elaborate")
        ]
        expected = [(task.name, gesture) for task in self.plan.tasks for gesture in task.expect]
        judged = actions.task.isin([task for task, _ in expected])
        wanted = pd.MultiIndex.from_frame(actions[["task", "text"]]).isin(expected)
        triggers = actions.rename(columns={"text": "gesture"}).assign(false=judged & ~wanted)
        return triggers[[*WHERE, "time", "gesture", "false"]].reset_index(drop=True)

    @cached_property
    def marks(self) -> pd.DataFrame:
        marks = self.current("mark").rename(columns={"name": "mark", "text": "gesture"})
        return marks[[*WHERE, "phase", "time", "mark", "gesture"]]

    @cached_property
    def tasks(self) -> pd.DataFrame:
        outcomes = self.current("outcome").sort_values(KEY)
        tasks = outcomes[WHERE].assign(success=outcomes.name == "success", seconds=outcomes.value)
        marks = self.marks[self.marks.phase == "task"]
        counted = {
            "helps": marks[marks.mark == "help"],
            "wrong": marks[marks.mark == "wrong"],
            "nothing": marks[marks.mark == "nothing"],
            "false_triggers": self.triggers[self.triggers.false],
        }
        index = pd.MultiIndex.from_frame(tasks[WHERE])
        for column, rows in counted.items():
            tasks[column] = rows.groupby(WHERE).size().reindex(index, fill_value=0).to_numpy()
        return tasks.reset_index(drop=True)

    @cached_property
    def responses(self) -> pd.DataFrame:
        given = self.current("response").sort_values(KEY).rename(columns={"text": "entered_by"})
        return given[[*WHERE, "questionnaire", "item", "value", "entered_by"]].reset_index(
            drop=True
        )

    @cached_property
    def scores(self) -> pd.DataFrame:
        forms: dict[tuple[str, ...], dict[int, float]] = {}
        for *form, item, value, _ in self.responses.dropna().itertuples(index=False):
            forms.setdefault(tuple(form), {})[item] = value
        rows = []
        for (*where, name), given in forms.items():
            numbers = range(1, len(QUESTIONNAIRES[name].items) + 1)
            score = QUESTIONNAIRES[name].score([given.get(number) for number in numbers])
            rows.append((*where, name, np.nan if score is None else score))
        return pd.DataFrame(rows, columns=[*WHERE, "questionnaire", "score"]).astype(
            {"score": float}
        )

    @cached_property
    def utterances(self) -> pd.DataFrame:
        said, ends = self.current("utterance"), self.current("played")
        # Utterance numbers are reused after a restart, so each takes the next end with its number.
        paired = pd.merge_asof(
            said,
            ends[["id", "session", "value", "name"]],
            on="id",
            by=["session", "value"],
            direction="forward",
            suffixes=("", "_end"),
        )
        paired["played"] = paired.name_end.fillna("unknown")
        return paired.rename(columns={"name": "phrase"})[
            [*WHERE, "time", "phrase", "text", "played"]
        ]
