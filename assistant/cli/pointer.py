"""`handlens pointer`: the hands-free pointer, on the desktop's own cursor."""

import itertools
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from time import monotonic, sleep

import numpy as np

from assistant.errors import BadInput, HandlensError
from assistant.events import Pointer
from assistant.hands.model import HandModel
from assistant.hands.recognizer import Recognizer
from assistant.interaction.activities.pointer import Controller
from assistant.media import Video, live_frames
from assistant.models import is_paper
from assistant.profile import load_profile
from assistant.settings import Settings

Frames = Iterator[tuple[float, np.ndarray]]


class Desktop:
    def __init__(self) -> None:
        try:
            import screeninfo
            from pynput import mouse

            self._mouse, self._buttons = mouse.Controller(), mouse.Button
            screens = screeninfo.get_monitors()
        except ModuleNotFoundError:
            raise HandlensError(
                'This needs an extra. In the clone: pip install -e ".[pointer]"'
            ) from None
        except Exception as error:  # each system's backend has errors of its own
            raise HandlensError(
                "The desktop cannot be reached. On Linux, it has to run X11."
            ) from error
        self._screen = next((screen for screen in screens if screen.is_primary), screens[0])

    def follow(self, pointer: Pointer) -> None:
        screen = self._screen
        x, y = round(pointer.x * (screen.width - 1)), round(pointer.y * (screen.height - 1))
        self._mouse.position = screen.x + x, screen.y + y
        if pointer.click:
            self._mouse.click(self._buttons[pointer.click])


def pointer(options: Namespace) -> int:
    if is_paper(options.model):
        raise BadInput("The pointer needs landmarks, which the paper's model does not give.")
    fit = load_profile(options.profile, must_exist=True).fit if options.profile else {}
    settings = Settings(facing=not options.away).changed(fit)
    desktop, controller = Desktop(), Controller()
    recognizer = Recognizer(HandModel(options.model))
    frames = (
        live_frames(int(options.camera)) if options.camera.isdecimal() else _played(options.camera)
    )
    first = next(frames)
    print("Open your hand to move, point left or right to click, and make a fist to stop.")
    print("Ctrl+C ends it.", flush=True)
    for time, frame in itertools.chain([first], frames):
        was_on, hands = controller.on, recognizer.step(frame, time, settings).hands
        event = controller.update(hands, np.array(frame.shape[1::-1]), time, settings)
        if event and event.on:
            desktop.follow(event)
        if event and (event.click or event.on != was_on):
            news = f"{event.click} click" if event.click else "on" if event.on else "off"
            print(f"Pointer: {news}", flush=True)
    return 0


def _played(file: str) -> Frames:
    started = monotonic()
    for time, frame in Video(Path(file)):
        sleep(max(started + time - monotonic(), 0))
        yield time, frame
