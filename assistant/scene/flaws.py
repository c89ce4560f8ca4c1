"""Decides what a question gets when its picture is poor: advice, an answer, or both."""

from collections.abc import Callable

from assistant.findings import CannotTell, Finding, Reason
from assistant.scene.captions.describe import is_recognisable
from assistant.scene.evidence import Evidence
from assistant.scene.jobs import Job, Tolerance


def minding_flaws(
    evidence: Evidence, job: Job, tolerance: Tolerance, answer: Callable[[], list[Finding]]
) -> list[Finding]:
    flaw = evidence.flaw
    if not flaw or tolerance is Tolerance.ANY_PICTURE:
        return answer()
    advice: list[Finding] = [CannotTell(flaw)]
    if tolerance is Tolerance.NO_DETAIL and flaw in (Reason.BLURRED, Reason.COVERED):
        return answer()
    if tolerance is Tolerance.IF_LEGIBLE:
        findings = answer()
        # A blank page of a file is no fault of its picture.
        is_blank = job.origin and flaw in (Reason.BRIGHT, Reason.COVERED)
        return findings if findings[0].printed or findings[0].unsettled or is_blank else advice
    is_glance = tolerance is Tolerance.IF_RECOGNISABLE
    if is_glance and flaw is Reason.BLURRED and is_recognisable(evidence):
        findings = answer()
        if not isinstance(findings[0], CannotTell):
            return [*findings, CannotTell(Reason.SLIGHTLY_BLURRED)]
    return advice
