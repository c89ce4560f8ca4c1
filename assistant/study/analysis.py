"""The report's figures, from the tidy tables."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from assistant.gestures import ACTING, gesture_label
from assistant.study import stats
from assistant.study.questionnaires import QUESTIONNAIRES
from assistant.study.stats import Estimate
from assistant.study.tidy import Tables

SHORTEST = 0.01  # seconds: a floor on times, so that a task ended at once still has a logarithm


class Measure(NamedTuple):
    label: str
    condition: str
    estimate: Estimate


class Contrast(NamedTuple):
    measure: str
    first: str
    second: str
    estimate: Estimate  # the second less the first; for times, the second over the first
    p: float


def _trials(tables: Tables) -> Iterator[tuple[str, str, pd.DataFrame]]:
    groups = dict(list(tables.tasks.groupby(["task", "condition"])))
    for task in tables.plan.tasks:
        for condition in tables.plan.conditions:
            if (key := (task.name, condition.name)) in groups:
                yield *key, groups[key]


def completion(tables: Tables, unaided: bool = False) -> list[Measure]:
    return [
        Measure(task, condition, stats.adjusted_wald(int(won.sum()), len(rows)))
        for task, condition, rows in _trials(tables)
        for won in [rows.success & (rows.helps == 0) if unaided else rows.success]
    ]


def times(tables: Tables) -> list[Measure]:
    """The geometric mean time of each task in each condition, over successes only."""
    return [
        Measure(task, condition, stats.geometric_mean(rows.seconds[rows.success].clip(SHORTEST)))
        for task, condition, rows in _trials(tables)
    ]


def scores(tables: Tables, questionnaire: str) -> list[Measure]:
    rows = tables.scores[tables.scores.questionnaire == questionnaire].dropna()
    groups = dict(list(rows.groupby(["task", "condition"])))
    return [
        Measure(task or "overall", condition, stats.mean(groups[task, condition].score))
        for task in (*(task.name for task in tables.plan.tasks), "")
        for condition in (*(condition.name for condition in tables.plan.conditions), "")
        if (task, condition) in groups
    ]


def gesture_errors(tables: Tables) -> pd.DataFrame:
    """Counts actions and errors during tasks, with a row for each gesture."""
    triggers, marks = tables.triggers, tables.marks[tables.marks.phase == "task"]
    counted = {
        "actions": triggers,
        "false_triggers": triggers[triggers.false],
        "wrong": marks[marks.mark == "wrong"],
        "nothing": marks[marks.mark == "nothing"],
    }
    names = [*ACTING, ""]
    counts = {
        k: rows.gesture.value_counts().reindex(names, fill_value=0) for k, rows in counted.items()
    }
    return pd.DataFrame(counts).rename(index=lambda key: gesture_label(key) or "Not known")


def comparisons(tables: Tables) -> list[Contrast]:
    """Compares each pair of conditions, by each participant's mean over what they did in both."""
    tasks, won = tables.tasks, tables.tasks[tables.tasks.success]
    measures = {
        "Completion, points": tasks.assign(value=100.0 * tasks.success),
        "Time, ratio": won.assign(value=np.log(won.seconds.clip(SHORTEST))),
    }
    for name in QUESTIONNAIRES:
        forms = tables.scores[tables.scores.questionnaire == name]
        measures[name] = forms.assign(value=forms.score)
    found = []
    for measure, rows in measures.items():
        wide = rows.pivot(index=["participant", "task"], columns="condition", values="value")
        pairs = list(combinations([c.name for c in tables.plan.conditions if c.name in wide], 2))
        gaps = [(wide[b] - wide[a]).dropna().groupby("participant").mean() for a, b in pairs]
        for pair, gap, p in zip(
            pairs, gaps, stats.holm(list(map(stats.paired_p, gaps))), strict=True
        ):
            ratio = measure.endswith("ratio")
            estimate = stats.exponentiated(stats.mean(gap)) if ratio else stats.mean(gap)
            found.append(Contrast(measure, *pair, estimate, p))
    return found
