"""Adds to an answer's codes the names that no picture holds: the user's, and the product's."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from assistant.findings import Coded
from assistant.result import Result
from assistant.speech.wording import worded


def with_notes(result: Result, notes: Mapping[str, str]) -> Result:
    """`notes` are a profile's."""
    return with_each_code(result, lambda code: replace(code, note=notes.get(code.key, "")))


def with_each_code(result: Result, change: Callable[[Coded], Coded]) -> Result:
    findings = tuple(change(each) if isinstance(each, Coded) else each for each in result.findings)
    return result if findings == result.findings else worded(*findings, origin=result.origin)
