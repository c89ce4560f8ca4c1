"""The one table of gestures, for Python, the templates and the page's scripts.

A key is what programs and stored files use, and never changes. A label is the only name that a
user ever reads or hears.
"""

from dataclasses import dataclass

from assistant.hands.types import INDEX_TIP, MIDDLE_TIP, THUMB_TIP, Gesture

SWIPE, TAUGHT = "stroke", "taught"

Notes = tuple[tuple[int, int], ...]  # hertz and milliseconds, where 0 hertz is a rest


@dataclass(frozen=True)
class GestureEntry:
    label: str
    sound: Notes = ()
    shape: str = ""  # how the hand makes it
    use: str = ""  # what it does, unless the user has changed that
    fingertips: tuple[int, ...] = ()  # the landmarks that the page marks


GESTURE_TABLE: dict[str, GestureEntry] = {
    Gesture.POINT.value: GestureEntry(
        "Point",
        ((1175, 60),),
        "Index finger out, the others curled",
        "Hold still to hear a name",
        (INDEX_TIP,),
    ),
    Gesture.LOUPE.value: GestureEntry(
        "OK sign",
        ((659, 45), (831, 45), (988, 70)),
        "A ring of thumb and index, three fingers up",
        "Hear the whole scene",
        (THUMB_TIP, INDEX_TIP),
    ),
    Gesture.PINCH.value: GestureEntry(
        "Pinch",
        ((880, 35), (0, 35), (880, 35)),
        "Thumb and index apart, the others curled",
        "Open or close to zoom",
        (THUMB_TIP, INDEX_TIP),
    ),
    Gesture.DRAG.value: GestureEntry(
        "Two fingers",
        ((349, 160),),
        "Index and middle fingers out",
        "Slide to move the picture",
        (INDEX_TIP, MIDDLE_TIP),
    ),
    SWIPE: GestureEntry("Swipe", ((392, 30), (523, 30), (698, 30), (932, 40))),
    TAUGHT: GestureEntry("Taught gesture", ((784, 50), (523, 50), (784, 60))),
    Gesture.OTHER.value: GestureEntry("Hand"),
    Gesture.NONE.value: GestureEntry("No hand"),
}
ACTING = [key for key in GESTURE_TABLE if key not in (Gesture.OTHER, Gesture.NONE)]
BUILT_IN = [key for key in ACTING if key not in (SWIPE, TAUGHT)]  # the hand model knows these


def gesture_label(key: str) -> str:
    """The name that a user reads or hears. A key that is no gesture, such as "button", stays."""
    return GESTURE_TABLE[key].label if key in GESTURE_TABLE else key
