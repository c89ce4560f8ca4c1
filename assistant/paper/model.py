"""`--model paper`: gestures, captions and names from one whole-frame network. Images are RGB."""

from collections import deque
from pathlib import Path

import numpy as np

from assistant.errors import BadInput
from assistant.findings import CannotTell, Named, Reason, RoughCaption
from assistant.hands.smoothing import History, OneEuro, Vote
from assistant.hands.types import GESTURES, ZOOMS, Gesture, Hand, Recognition, Zoom
from assistant.paper.blobs import centre
from assistant.paper.graph import PAPER_FILE, Outputs, PaperGraph
from assistant.paper.pointing import beliefs_at
from assistant.paper.sketch import sketch
from assistant.paper.words import sentence
from assistant.paths import EXPORTS
from assistant.result import Result
from assistant.scene.captions.tidying import tidy
from assistant.scene.quality import flaw_in
from assistant.settings import DEFAULTS, Settings
from assistant.shares import Point
from assistant.speech.wording import worded

LONGEST_GAP = 0.5  # seconds between frames, after which the hand is taken for a new one


class PaperModel:
    def __init__(self, folder: Path = EXPORTS / "paper", threads: int = 2):
        self.graph = PaperGraph(folder / PAPER_FILE, threads)

    def photo(self, image: np.ndarray) -> Recognition:
        outputs = self.graph(image)
        gesture, confidence = _decided(outputs)
        if gesture is Gesture.NONE:
            return Recognition(gesture)
        landmarks = sketch(self.joints(outputs, image), gesture)
        return Recognition(gesture, (Hand(landmarks, gesture, confidence, measured=False),))

    def stream(self) -> "PaperRecognizer":
        return PaperRecognizer(self)

    def describe(self, image: np.ndarray) -> Result:
        if problem := flaw_in(image):
            return worded(CannotTell(problem))
        sentences, _ = tidy(self.caption(image), True, lambda: "")
        # The captioner knows only Flickr's scenes, so its caption is marked as a rough guess.
        return worded(
            RoughCaption(tuple(sentences)) if sentences else CannotTell(Reason.NO_CAPTION)
        )

    def caption(self, image: np.ndarray) -> str:
        """The caption as the network wrote it, before any tidying."""
        return sentence(self.graph(image, head=Gesture.LOUPE).caption, self.graph.notes.words)

    def identify(self, image: np.ndarray, at: Point) -> Result:
        """`at` is in shares of the image."""
        if not np.isfinite(at).all():
            raise BadInput(f"{at} is not a place in the picture.")
        _, beliefs = beliefs_at(self.things, image, at)
        if beliefs.max() < self.graph.notes.sure:
            return worded(CannotTell(flaw_in(image) or Reason.UNFAMILIAR))
        name, *kinds = self.graph.notes.things[beliefs.argmax()]
        return worded(Named(name, tuple(kinds), float(beliefs.max()), at))

    def things(self, image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        outputs = self.graph(image, head=Gesture.POINT)
        return outputs.things, outputs.places

    def joints(self, outputs: Outputs, image: np.ndarray) -> np.ndarray:
        """The position of each of JOINTS, in the image's pixels."""
        notes = self.graph.notes
        shares = [centre(heat, notes.beta, notes.kernel, notes.pixels) for heat in outputs.joints]
        return np.array(shares) * image.shape[1::-1]


class PaperRecognizer:
    """Follows the hand from frame to frame, so each camera or video needs its own."""

    def __init__(self, model: PaperModel):
        self._model, self._vote, self._features = model, Vote(), History()
        self._joints: deque[np.ndarray] = deque(maxlen=3)
        self._steady: OneEuro | None = None
        self._shape: tuple[int, ...] = ()

    def step(self, frame: np.ndarray, time: float, settings: Settings = DEFAULTS) -> Recognition:
        last = self._features.last_time
        elapsed = 0.0 if last is None else time - last
        if not 0 <= elapsed <= LONGEST_GAP or frame.shape != self._shape:
            self._forget()
        self._shape = frame.shape
        earlier = self._features.nearest(time - settings.pinch_interval)
        outputs = self._model.graph(frame, earlier)
        gesture, confidence = _decided(outputs)
        voted = self._vote.update(gesture, time, settings)
        if gesture is Gesture.NONE:
            self._forget()
            return Recognition(voted)
        self._features.add(time, outputs.features)
        # A peak can jump to another finger for a frame, which the median hides.
        self._joints.append(self._model.joints(outputs, frame))
        landmarks = sketch(np.median(self._joints, 0), voted if voted.acts else gesture)
        self._steady = self._steady or OneEuro(landmarks)
        landmarks = self._steady.update(landmarks, max(elapsed, 1e-3))
        zoom = None
        if gesture is Gesture.PINCH:
            zoom = Zoom.HOLD if earlier is None else ZOOMS[outputs.zoom.argmax()]
        return Recognition(voted, (Hand(landmarks, gesture, confidence, zoom, measured=False),))

    def _forget(self) -> None:
        self._features = History()
        self._joints.clear()
        self._steady = None


def _decided(outputs: Outputs) -> tuple[Gesture, float]:
    """The likeliest gesture, by which the graph chose its head, and its probability."""
    return GESTURES[outputs.gesture.argmax()], float(outputs.gesture.max())
