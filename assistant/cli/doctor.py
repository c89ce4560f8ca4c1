"""`handlens doctor`: checks each part, and says how to mend it. It downloads nothing."""

import os
import shutil
import sqlite3
import tempfile
from argparse import Namespace
from collections.abc import Callable
from importlib import import_module

from assistant.errors import HandlensError
from assistant.paths import cache_folder, home_folder

REINSTALL = "Delete .venv and start again, or install handlens again with pip."
FIRST_START = "Start handlens once with the internet on, and leave it until it says it is ready."
NEEDED_GB = 4
Check = Callable[[Namespace], str]


class CheckFailed(HandlensError):
    """A failed check whose message already says how to mend it."""


def _runtime(_: Namespace) -> str:
    for name in ("cv2", "gradio", "onnxruntime", "piper"):
        import_module(name)
    from assistant.runtime import abilities, ov

    speed = "" if "INT8" in abilities() else " This processor has no fast int8, so it will be slow."
    return f"OpenVINO {ov.get_version().split('-')[0]} on {os.cpu_count()} cores.{speed}"


def _hands(options: Namespace) -> str:
    import numpy as np

    from assistant.hands.model import landmark_graph
    from assistant.hands.specs import FINGERS_FILE, STROKE
    from assistant.models import load_model

    load_model(options.model).photo(np.zeros((480, 640, 3), np.uint8))
    for name in (FINGERS_FILE, STROKE.file):
        landmark_graph(name)
    return "It loads and runs."


def _scenes(_: Namespace) -> str:
    from assistant.scene.models.store import MODELS, is_converted

    if not (missing := [name for name in MODELS if not is_converted(name)]):
        return f"They are whole, in {cache_folder()}"
    there = next(
        path for path in (cache_folder(), *cache_folder().absolute().parents) if path.exists()
    )
    if (free := shutil.disk_usage(there).free / 1e9) < NEEDED_GB:
        raise CheckFailed(
            f"They need {NEEDED_GB} GB, and {there} has {free:.1f}. Make room. {FIRST_START}"
        )
    raise CheckFailed(f"Missing or damaged: the {' and the '.join(missing)}. {FIRST_START}")


def _reader(_: Namespace) -> str:
    from assistant.scene.scene import Scene

    Scene().load("reader")
    return "It loads and runs."


def _voice(_: Namespace) -> str:
    from assistant.speech.voices import LocalVoice

    try:
        LocalVoice()("Ready.")
    except Exception as error:  # each library has its own error for a missing or damaged file
        raise CheckFailed(f"It is missing or damaged. {FIRST_START}") from error
    return "It speaks. If you hear nothing, check the volume and Settings, Speak with."


def _home(_: Namespace) -> str:
    from assistant.profile import load_profile, profile_names
    from assistant.study.store import Study, study_names

    try:
        home_folder().mkdir(0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home_folder()) as file:
            file.write(bytes(100_000))
    except OSError as error:
        mend = "Make room, or name another folder in HANDLENS_HOME."
        raise CheckFailed(f"{home_folder()}: {error.strerror}. {mend}") from error
    try:
        for name in profile_names():
            load_profile(name)
        for name in study_names():
            with Study.open(name) as study:
                if study.rows("PRAGMA quick_check") != [("ok",)]:
                    raise HandlensError(f"{study.folder}: the store is damaged.")
    except (HandlensError, sqlite3.Error) as error:
        raise CheckFailed(
            f"{error} Put back a copy of it, or move it out of that folder."
        ) from error
    return (
        f"{home_folder()}, with {len(profile_names())} profiles and {len(study_names())} studies."
    )


CHECKS: dict[str, Check] = {
    "Runtime": _runtime,
    "Hand model": _hands,
    "Scene models": _scenes,
    "Reader of print": _reader,
    "Voice": _voice,
    "Data folder": _home,
}


def doctor(options: Namespace) -> int:
    status = 0
    for name, check in CHECKS.items():
        try:
            print(f"{name}: fine. {check(options)}", flush=True)
        except Exception as error:  # whatever is broken, the other parts are still checked
            mend = "" if isinstance(error, CheckFailed) else f" {REINSTALL}"
            print(f"{name}: NEEDS MENDING. {error}{mend}", flush=True)
            status = 1
    return status
