"""Answers Scan, and finds the codes that other answers mention."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from assistant.findings import CannotTell, Coded, CodeInSight, Finding, Reason
from assistant.scene.codes.contents import contents
from assistant.scene.codes.decoding import Code, scan
from assistant.scene.evidence import Evidence
from assistant.scene.jobs import Job, Tolerance

WHOLE_BARCODE = 0.9  # the nearness at which an undecoded patch is worth telling of


@dataclass(frozen=True)
class ScanJob(Job):
    """For a camera's frame with no code, it only tells how near one is: the search goes on."""

    TOLERANCE = Tolerance.ANY_PICTURE

    thorough: bool = False

    def findings(self, evidence: Evidence) -> list[Finding]:
        if self.origin:
            return codes_or_advice(evidence)
        ocr = evidence.tools.ocr if self.thorough else None
        found = scan(evidence.picture.pixels, ocr)
        return [*coded(evidence, found.codes)] or [CodeInSight(found.nearness)]


def codes_or_advice(evidence: Evidence) -> list[Finding]:
    found = evidence.scan
    found = found if found.codes else scan(evidence.picture.pixels, evidence.tools.ocr)
    reason = Reason.CODE_UNREAD if found.nearness >= WHOLE_BARCODE else Reason.NO_CODE
    return [*coded(evidence, found.codes)] or [CannotTell(evidence.flaw or reason)]


def coded(evidence: Evidence, codes: tuple[Code, ...] | list[Code]) -> list[Coded]:
    """The meaning of each code, starting with the one nearest the middle of the picture."""
    picture = evidence.picture
    in_order = sorted(codes, key=lambda code: np.hypot(*(code.corners.mean(0) - picture.size / 2)))
    return [contents(code, date.today(), picture.to_shares(code.corners)) for code in in_order]
