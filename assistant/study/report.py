"""One self-contained HTML file, in which every plot has its table."""

import math
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from assistant.gestures import gesture_label
from assistant.paths import write_private
from assistant.study import analysis, timeline
from assistant.study.questionnaires import QUESTIONNAIRES
from assistant.study.store import Study
from assistant.study.tidy import Tables


def write_report(study: Study) -> Path:
    with study.reporting() as folder:
        write_private(path := folder / "report.html", _page(Tables(study)).encode())
    return path


def _page(tables: Tables) -> str:
    templates = Environment(
        loader=PackageLoader("assistant.study"), autoescape=True, undefined=StrictUndefined
    )
    templates.filters |= {"figure": _figure, "clock": clock, "label": gesture_label}
    templates.tests["known"] = math.isfinite
    times, latencies = analysis.times(tables), tables.current("latency").groupby("name").value
    return templates.get_template("report.html").render(
        tables=tables,
        plan=tables.plan,
        conditions=[condition.name for condition in tables.plan.conditions],
        made=f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC by handlens {version('handlens')}",
        completion=analysis.completion(tables),
        unaided=analysis.completion(tables, unaided=True),
        times=times,
        longest=_round_up(max((_reach(line.estimate) for line in times), default=1)),
        errors=analysis.gesture_errors(tables),
        questionnaires=[(n, q, analysis.scores(tables, n)) for n, q in QUESTIONNAIRES.items()],
        comparisons=analysis.comparisons(tables),
        latencies=[(name, len(v), v.median(), v.quantile(0.95)) for name, v in latencies],
        timelines=timeline.timelines(tables),
        lanes=timeline.LANES,
        columns=timeline.COLUMNS,
    )


def clock(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}" if math.isfinite(seconds) else "0:00"


def _figure(value: float, form: str = ".1f") -> str:
    return format(value, form) if math.isfinite(value) else "n/a"


def _reach(estimate: analysis.Estimate) -> float:
    """How far a plot must go. An interval from two people can be too wide to be worth showing."""
    known = [
        v for v in (estimate.value, min(estimate.high, 3 * estimate.value)) if math.isfinite(v)
    ]
    return max(known, default=1)


def _round_up(value: float) -> float:
    unit = 4 * 10 ** math.floor(math.log10(max(value, 1) / 4))
    return unit * math.ceil(value / unit)
