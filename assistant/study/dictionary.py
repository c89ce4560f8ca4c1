"""What each exported column means."""

from assistant.gestures import ACTING, gesture_label

_WHERE = {
    "participant": "The pseudonym",
    "condition": "The condition's name; empty outside one",
    "task": "The task's name; empty outside one",
}
_TIME = {"time": "Seconds since consent, on the server's clock"}
_PHASE = {"phase": "camera, sound, practice, intro, task, question or end"}
_GESTURES = ", ".join(f"{key} ({gesture_label(key)})" for key in ACTING)
_KINDS = (
    "session (name: start or resume; text: the app's version); model (text: its SHA-256);"
    " check (name: camera, sound or log; value: 1 if it passed); step (name: its phase);"
    " task (name: start, pause or resume); outcome (name: success or failure; value: seconds);"
    " mark (name: help, wrong or nothing; text: the gesture); note (text);"
    " response (name: the item; value; text: who entered it); retraction;"
    " gesture (name: what the hand now makes); action (name: the command; text: its gesture, or"
    " button); utterance (name: its phrase, if fixed; value: its number; text);"
    " played (name: whole, cut off or unknown; value: the utterance's number);"
    " latency (name: answer or sound, from the command, or frame, a mean; value: seconds);"
    " setting (name; text: its value in JSON); page (name: joined, left, or the source of frames);"
    " fault (name: the part)"
)
DICTIONARY = {
    "participants": {
        "participant": _WHERE["participant"],
        "vision": "A note on their vision",
        "tools": "A note on their assistive tools",
        "simulated": "True for a script, and false for a person",
    },
    "sessions": {
        "participant": _WHERE["participant"],
        "started": "When consent was given, in UTC",
        "seconds": "From then to the last entry",
        "finished": "Whether the session was ended",
        "order": "The conditions, in the order given",
        "consents": "Those given, of logging, text, landmarks and video",
        "app_version": "Each version of handlens that ran the session",
        "model_hash": "The SHA-256 of each hand model that it used",
    },
    "tasks": {
        **_WHERE,
        "success": "The tester's verdict; false at the time limit",
        "seconds": "Time on the task, without pauses",
        "helps": "Times that help was given",
        "wrong": "Wrong recognitions that the tester marked",
        "nothing": "Tries that the tester marked as having done nothing",
        "false_triggers": "Actions by a gesture that the task does not expect",
    },
    "triggers": {
        **_WHERE,
        **_TIME,
        "gesture": f"The gesture that acted while a task's clock ran: {_GESTURES}",
        "false": "True if the task expects other gestures only",
    },
    "marks": {
        **_WHERE,
        **_PHASE,
        **_TIME,
        "mark": "help, wrong (a wrong recognition) or nothing (tried, nothing happened)",
        "gesture": "The gesture that it is about; empty if unknown",
    },
    "responses": {
        **_WHERE,
        "questionnaire": "SEQ, SUS or NASA-TLX",
        "item": "Its number, from 1",
        "value": "The answer as given; empty if passed over",
        "entered_by": "participant or tester",
    },
    "scores": {
        **_WHERE,
        "questionnaire": "SEQ (1 to 7), SUS (0 to 100) or NASA-TLX (raw, 0 to 100)",
        "score": "Empty if too many items are unanswered",
    },
    "utterances": {
        **_WHERE,
        **_TIME,
        "phrase": "The name of a fixed phrase; empty for an answer or a prompt",
        "text": "The words",
        "played": "whole, cut off, or unknown (as with a screen reader)",
    },
    "events": {
        "id": "The entry's number, in the order of storing",
        **_WHERE,
        "step": "The step's number in the session, from 0",
        **_PHASE,
        "scored": "Whether a task's clock was running",
        **_TIME,
        "kind": _KINDS,
        "name": "See kind",
        "value": "See kind",
        "text": "See kind",
        "corrects": "The id of the entry that this one replaces or retracts",
        "current": "False if a later entry replaces or retracts it. Other tables hold only these",
    },
}
