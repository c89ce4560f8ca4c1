"""Answers about a panel: all its keys for the live view, or one key in a single photo."""

from dataclasses import dataclass

import numpy as np

from assistant.findings import Finding, Named, PanelKey
from assistant.scene.evidence import Evidence
from assistant.scene.jobs import Job, Tolerance
from assistant.scene.panel.layout import KeyArea, Panel
from assistant.scene.panel.reading import panel_in

HAS_KEYS = {
    *("keypad", "appliance", "remote control", "calculator", "thermostat", "intercom"),
    *("card reader", "cash machine", "vending machine", "ticket machine", "keypad phone"),
}


@dataclass(frozen=True)
class PanelSeen(Finding):
    """A panel to follow. It has no words of its own."""

    panel: Panel


@dataclass(frozen=True)
class PanelJob(Job):
    TOLERANCE = Tolerance.ANY_PICTURE

    def findings(self, evidence: Evidence) -> list[Finding]:
        return [PanelSeen(panel)] if (panel := panel_in(evidence)) else []


def may_have_keys(thing: Finding) -> bool:
    """Reading a panel is slow, so a thing that only has digits, such as a clock, is spared it."""
    if not isinstance(thing, Named) or not thing.name:
        return True
    return bool({*HAS_KEYS, "print"} & {thing.name, *thing.kinds})


def key_at(evidence: Evidence, at: np.ndarray) -> PanelKey | None:
    """The key at a pixel, which should be the fingertip itself and not a place ahead of it."""
    if not (panel := panel_in(evidence)):
        return None
    (point,) = evidence.picture.to_shares(at[None])
    return _found(panel, panel.under(panel.place_of(point)))


def key_named(evidence: Evidence, words: str) -> PanelKey | None:
    """The key that the words mean. Its outline gives its place."""
    return _found(panel, panel.named(words)) if (panel := panel_in(evidence)) else None


def _found(panel: Panel, key: KeyArea | None) -> PanelKey | None:
    if not key:
        return None
    corners = panel.to_shares(key.corners).round(4).tolist()
    return PanelKey(key.label, outline=tuple((x, y) for x, y in corners))
