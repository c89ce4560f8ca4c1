"""What matters more about a thing than its name: the code on it, its value, or the key's label."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from assistant.findings import CannotTell, Finding
from assistant.scene.codes.decoding import Code
from assistant.scene.codes.scanning import coded
from assistant.scene.evidence import Evidence
from assistant.scene.jobs import PointedJob
from assistant.scene.money.notes import money_in
from assistant.scene.naming.extent import Extent
from assistant.scene.panel.keys import key_at, may_have_keys
from assistant.scene.print import boxes

# A code this wide, as a share of the picture's shorter side, is what the user is showing.
SHOWN = 0.4
BESIDE = 0.3  # how far from a code a finger may point at it, in its widths


def with_particulars(
    evidence: Evidence, job: PointedJob, name: Callable[[], Finding]
) -> list[Finding]:
    """`name` names the thing, and is called only if that is still needed."""
    picture, codes = evidence.picture, evidence.scan.codes
    at = picture.target(job) if job.at else None
    if meant := _meant(codes, at, picture.size):
        return [*coded(evidence, meant)]
    extent: Extent | None = None if at is None else evidence.extents(at)[-1]
    if money := money_in(evidence, extent):
        return [money]
    thing = name()
    # A finger is on a key, and not just short of it as it is of other things.
    if job.at and may_have_keys(thing) and (key := key_at(evidence, picture.target(job, ahead=0))):
        return [key]
    on_it = coded(evidence, [c for c in codes if not extent or extent.holds(c.corners.mean(0))])
    if on_it and isinstance(thing, CannotTell):
        return [*on_it]
    # Of several codes, none can be said to belong to the thing that was named.
    return [thing, replace(on_it[0], is_aside=True)] if len(on_it) == 1 else [thing]


def _meant(codes: tuple[Code, ...], at: np.ndarray | None, size: np.ndarray) -> list[Code]:
    if at is None:
        return [code for code in codes if boxes.width(code.corners) >= SHOWN * size.min()]

    def outside(code: Code) -> float:
        return -boxes.depth(code.corners, at) / boxes.width(code.corners)

    return sorted((code for code in codes if outside(code) < BESIDE), key=outside)[:1]
