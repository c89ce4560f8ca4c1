"""What one person has taught and chosen: a JSON file, which holds no picture and no program."""

import base64
import json
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np

from assistant.errors import BadInput, HandlensError
from assistant.findings import Glimpse
from assistant.paths import home_folder, write_private
from assistant.settings import Settings
from assistant.specs import NAMER

# Version 2 adds notes on codes, a thing's printed words, and longer views. Version 1 still opens.
VERSION = 2
MAX_BYTES, MAX_NAME, MAX_POSES, MAX_THINGS = 5_000_000, 60, 30, 300
MAX_NOTE, MAX_CODES = 250, 1000
# A view of a taught thing is two of the namer's vectors, then a histogram of its colours.
# Views that were saved by handlens 0.2.0 have no histogram.
CROP_VIEW_WIDTH, COLOUR_BINS = 2 * NAMER.width, (24, 4, 3)
VIEW_WIDTH = CROP_VIEW_WIDTH + math.prod(COLOUR_BINS)
PoseExample = list[tuple[float, float]]  # 21 landmarks


@dataclass(frozen=True)
class TaughtThing:
    """A thing that the user has taught."""

    name: str
    views: tuple[bytes, ...]
    words: tuple[str, ...] = ()  # printed on it

    @property
    def vectors(self) -> np.ndarray:
        width = CROP_VIEW_WIDTH if self.is_by_crops else VIEW_WIDTH
        return np.stack([np.frombuffer(view, "<f2", width) for view in self.views]).astype("f")

    @property
    def is_by_crops(self) -> bool:
        """Whether its views are in the shorter form that handlens 0.2.0 saved, with no colours."""
        return all(len(view) == 2 * CROP_VIEW_WIDTH for view in self.views)


@dataclass(frozen=True)
class StoredThing:
    model: str  # the namer that made the views, which mean nothing to any other model
    views: list[str]  # each a vector of float16, in base64
    words: list[str] = field(default_factory=list)  # printed on it

    @classmethod
    def of(cls, glimpses: Sequence[Glimpse]) -> "StoredThing":
        views = [base64.b64encode(glimpse.view).decode() for glimpse in glimpses]
        return cls(NAMER.name, views, sorted({word for g in glimpses for word in g.words}))


@dataclass(frozen=True)
class Profile:
    """Poses are kept as plain landmarks, so that they outlast any retraining."""

    poses: dict[str, list[PoseExample]] = field(default_factory=dict)
    things: dict[str, StoredThing] = field(default_factory=dict)
    bindings: dict[str, str] = field(default_factory=dict)  # from a trigger to an action
    fit: dict[str, float] = field(default_factory=dict)  # settings fitted to the user's hand
    codes: dict[str, str] = field(default_factory=dict)  # from a code's key to its name or note

    def __or__(self, newer: "Profile") -> "Profile":
        merged = Profile(**{part: vars(self)[part] | vars(newer)[part] for part in vars(self)})
        if len(merged.poses) > MAX_POSES or len(merged.things) > MAX_THINGS:
            raise BadInput(f"A profile holds up to {MAX_POSES} gestures and {MAX_THINGS} things.")
        if len(merged.codes) > MAX_CODES:
            raise BadInput(f"A profile holds the names of up to {MAX_CODES} codes.")
        return merged

    def without(self, part: str, name: str) -> "Profile":
        kept = {key: value for key, value in vars(self)[part].items() if key != name}
        bindings = {
            k: v for k, v in self.bindings.items() if part != "poses" or k != pose_trigger(name)
        }
        return replace(self, bindings=bindings, **{part: kept})

    @property
    def known(self) -> tuple[TaughtThing, ...]:
        return tuple(
            TaughtThing(name, tuple(map(base64.b64decode, thing.views)), tuple(thing.words))
            for name, thing in self.things.items()
            if thing.model == NAMER.name
        )

    def to_bytes(self) -> bytes:
        return json.dumps({"handlens_profile": VERSION, **asdict(self)}).encode()


def pose_trigger(name: str) -> str:
    return f"pose {name}"


def code_note(typed: str) -> str:
    return taught_name(typed, MAX_NOTE)


def taught_name(typed: str, longest: int = MAX_NAME) -> str:
    name = " ".join(normalize("NFC", typed).split())
    if not re.search(r"\w", name) or len(name) > longest:
        raise BadInput(f"Give it a name of up to {longest} letters.")
    return name


def parse_profile(source: str, content: bytes) -> Profile:
    from pydantic import TypeAdapter

    if len(content) > MAX_BYTES:
        raise BadInput(f"{source}: it is over the limit of {MAX_BYTES / 1e6:.0f} MB.")
    try:
        stored: Any = json.loads(content)
        if stored["handlens_profile"] > VERSION:
            raise BadInput(f"{source}: it was saved by a newer handlens. Upgrade to open it.")
        profile = Profile() | TypeAdapter(Profile).validate_python(stored)
        Settings().changed(profile.fit)
        poses = [np.array(examples) for examples in profile.poses.values()]
        views = [known.vectors for known in profile.known]
        if any(pose.shape[1:] != (21, 2) for pose in poses) or not all(
            np.isfinite(numbers).all() for numbers in poses + views
        ):
            raise ValueError
    except (ValueError, TypeError, KeyError, RecursionError):
        raise BadInput(f"{source}: this is not a handlens profile, or it is damaged.") from None
    return profile


def profile_names() -> list[str]:
    return sorted(path.stem for path in home_folder().glob("profiles/*.json"))


def profile_name(typed: str) -> str:
    """Checks a name and returns it in lower case, since some disks cannot tell the cases apart."""
    name = " ".join(normalize("NFC", typed).lower().split())
    if not re.fullmatch(r"\w[\w -]{0,39}", name) or re.fullmatch(
        r"con|prn|aux|nul|(com|lpt)\d", name
    ):
        raise BadInput("Name a profile with up to 40 letters, digits, spaces or hyphens.")
    return name


def load_profile(name: str, must_exist: bool = False) -> Profile:
    try:
        return parse_profile(str(path := _path(name)), path.read_bytes())
    except FileNotFoundError:
        if must_exist:
            known = ", ".join(profile_names()) or "none"
            raise BadInput(f"There is no profile called {name}. These exist: {known}.") from None
        return Profile()
    except OSError as error:
        raise HandlensError(f"{path}: {error.strerror}.") from error


def change_profile(name: str, change: Callable[[Profile], Profile]) -> Profile:
    """Applies the change to the profile on disk, so two pages never undo each other's teaching."""
    from filelock import FileLock

    try:
        _path(name).parent.mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(_path(name).with_name(".lock"), timeout=5):
            profile = change(load_profile(name))
            if len(content := profile.to_bytes()) > MAX_BYTES:  # it would never open again
                raise BadInput(f"The profile {name} is full. Forget something first.")
            write_private(_path(name), content)
    except OSError as error:
        raise HandlensError(f"The profile {name} could not be saved: {error.strerror}.") from error
    return profile


def import_profile(source: str, content: bytes, name: str = "") -> str:
    """Stores an exported profile and returns its name. It refuses to overwrite another."""
    profile = parse_profile(source, content)
    name = profile_name(name or re.sub(r"[^\w -]+", "", Path(source).stem))
    if name in profile_names():
        raise BadInput(f"There is a profile called {name} already. Delete it, or rename the file.")
    change_profile(name, lambda _: profile)
    return name


def delete_profile(name: str) -> None:
    _path(name).unlink(missing_ok=True)


def _path(name: str) -> Path:
    return home_folder() / "profiles" / f"{profile_name(name)}.json"
