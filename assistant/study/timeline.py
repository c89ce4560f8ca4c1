"""Each session along its own clock, thinned to what a plot can show."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from assistant.gestures import ACTING, gesture_label
from assistant.study.tidy import Tables

COLUMNS = 600  # the plot's width: entries that fall in one column are drawn once
LANES = (*ACTING, "button", "speech", "marks and notes")
MARKS = {"help": "Help given", "wrong": "Wrong recognition", "nothing": "Tried, nothing happened"}


@dataclass
class Timeline:
    session: Any  # its row of the sessions table
    lanes: dict[str, tuple[int, list[int]]] = field(default_factory=dict)  # count, and plot columns
    tasks: list[tuple[float, float, bool]] = field(default_factory=list)  # start, end, success
    moments: list[tuple[float, str, str, str]] = field(default_factory=list)  # time, where, what


def timelines(tables: Tables) -> list[Timeline]:
    lines = {row.participant: Timeline(row) for row in tables.sessions.itertuples()}
    lengths = tables.sessions.set_index("participant").seconds.clip(1)
    ticks = tables.current("action", "utterance", "mark", "note")
    ticks["lane"] = np.where(ticks.kind == "action", ticks.text, LANES[-1])
    ticks.loc[ticks.kind == "utterance", "lane"] = "speech"
    corrected = ticks.corrects.notna()
    ticks.loc[corrected, "time"] = np.array(tables.first_times(ticks.id[corrected]))
    ticks["column"] = (COLUMNS * ticks.time / ticks.participant.map(lengths)).astype(int)
    for (participant, lane), columns in ticks.groupby(["participant", "lane"]).column:
        lines[participant].lanes[lane] = len(columns), columns.unique().tolist()

    moments = tables.current("task", "outcome", "mark", "note", "fault", "session")
    first_times = tables.first_times(moments.id)  # a correction belongs where its original was
    started: dict[tuple[str, int], float] = defaultdict(float)
    for row, time in zip(moments.itertuples(), first_times, strict=True):
        line = lines[row.participant]
        if row.kind == "task" and row.name == "start":
            started[row.participant, row.step] = time
        elif row.kind == "outcome":
            line.tasks.append((started[row.participant, row.step], time, row.name == "success"))
        line.moments.append((time, row.condition, row.task or row.phase, _words(row)))
    for line in lines.values():
        line.moments.sort(key=lambda moment: moment[0])
    return list(lines.values())


def _words(row: Any) -> str:
    if row.kind == "note":
        return f"Note: {row.text}"
    if row.kind == "outcome":
        return f"{row.name.capitalize()} after {row.value:.1f} s {row.text and f'({row.text})'}"
    if row.kind == "mark":
        return f"{MARKS[row.name]} {row.text and f'({gesture_label(row.text)})'}"
    return f"{row.kind.capitalize()}: {row.name}"
