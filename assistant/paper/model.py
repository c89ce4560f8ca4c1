"""`--model paper`: gestures, captions and names from one whole-frame network. Images are RGB."""

from collections import deque
from pathlib import Path

import numpy as np

from assistant.errors import BadInput
from assistant.hands.smoothing import OneEuro, Vote
from assistant.hands.types import GESTURES, ZOOMS, Gesture, Hand, Recognition, Zoom
from assistant.paper.blobs import centre
from assistant.paper.graph import PAPER_FILE, Graph, Outputs
from assistant.paper.pointing import evidence
from assistant.paper.sketch import sketch
from assistant.paper.words import sentence
from assistant.paths import EXPORTS
from assistant.scene.findings import CannotTell, Named, Point, Reason, RoughCaption
from assistant.scene.quality import fault
from assistant.scene.result import Result
from assistant.scene.tidying import tidy
from assistant.scene.wording import worded
from assistant.settings import Settings

LONGEST_GAP = 0.5  # seconds between frames, after which the hand is taken for a new one


class PaperModel:
    def __init__(self, folder: Path = EXPORTS / "paper", threads: int = 2):
        self.graph = Graph(folder / PAPER_FILE, threads)

    def photo(self, image: np.ndarray) -> Recognition:
        outputs = self.graph(image)
        gesture, confidence = _decided(outputs)
        if gesture is Gesture.NONE:
            return Recognition(gesture)
        landmarks = sketch(self.joints(outputs, image), gesture)
        return Recognition(gesture, (Hand(landmarks, gesture, confidence, measured=False),))

    def stream(self, settings: Settings | None = None) -> "Stream":
        return Stream(self, settings or Settings())

    def describe(self, image: np.ndarray) -> Result:
        if problem := fault(image):
            return worded(CannotTell(problem))
        sentences, _ = tidy(self.caption(image), True, lambda: "")
        # It knows only Flickr's scenes, and a listener must not take its word for more.
        return worded(
            RoughCaption(tuple(sentences)) if sentences else CannotTell(Reason.NO_CAPTION)
        )

    def caption(self, image: np.ndarray) -> str:
        """As the captioner wrote it."""
        return sentence(self.graph(image, head=Gesture.LOUPE).caption, self.graph.notes.words)

    def identify(self, image: np.ndarray, at: Point) -> Result:
        """`at` is in shares of the image."""
        if not np.isfinite(at).all():
            raise BadInput(f"{at} is not a place in the picture.")
        _, beliefs = evidence(self.things, image, at)
        if beliefs.max() < self.graph.notes.sure:
            return worded(CannotTell(fault(image) or Reason.UNFAMILIAR))
        name, *kinds = self.graph.notes.things[beliefs.argmax()]
        return worded(Named(name, tuple(kinds), float(beliefs.max()), at))

    def things(self, image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        outputs = self.graph(image, head=Gesture.POINT)
        return outputs.things, outputs.places

    def joints(self, outputs: Outputs, image: np.ndarray) -> np.ndarray:
        """Those of JOINTS, in the image's pixels."""
        notes = self.graph.notes
        shares = [centre(heat, notes.beta, notes.kernel, notes.pixels) for heat in outputs.joints]
        return np.array(shares) * image.shape[1::-1]


class Stream:
    """One for each camera or video. `settings` may be replaced at any time."""

    def __init__(self, model: PaperModel, settings: Settings):
        self._model, self.settings = model, settings
        self._vote = Vote(settings.vote, settings.release_time)
        self._features: deque[tuple[float, np.ndarray]] = deque(maxlen=120)
        self._joints: deque[np.ndarray] = deque(maxlen=3)
        self._steady: OneEuro | None = None
        self._shape: tuple[int, ...] = ()

    def step(self, frame: np.ndarray, time: float) -> Recognition:
        elapsed = time - self._features[-1][0] if self._features else 0.0
        if not 0 <= elapsed <= LONGEST_GAP or frame.shape != self._shape:
            self._forget()
        self._shape = frame.shape
        earlier = self._earlier(time)
        outputs = self._model.graph(frame, earlier)
        gesture, confidence = _decided(outputs)
        settings = self.settings
        self._vote.start_time, self._vote.release_time = settings.vote, settings.release_time
        voted = self._vote.update(gesture, time)
        if gesture is Gesture.NONE:
            self._forget()
            return Recognition(voted)
        self._features.append((time, outputs.features))
        # A peak can jump to another finger for a frame, which the median hides.
        self._joints.append(self._model.joints(outputs, frame))
        landmarks = sketch(np.median(self._joints, 0), voted if voted.acts else gesture)
        self._steady = self._steady or OneEuro(landmarks)
        landmarks = self._steady.update(landmarks, max(elapsed, 1e-3))
        zoom = None
        if gesture is Gesture.PINCH:
            zoom = Zoom.HOLD if earlier is None else ZOOMS[outputs.zoom.argmax()]
        return Recognition(voted, (Hand(landmarks, gesture, confidence, zoom, measured=False),))

    def _earlier(self, time: float) -> np.ndarray | None:
        """The features nearest to t-d. Those before them are dropped."""
        then, kept = time - self.settings.pinch_interval, self._features
        while len(kept) > 1 and abs(kept[1][0] - then) <= abs(kept[0][0] - then):
            kept.popleft()
        return kept[0][1] if kept else None

    def _forget(self) -> None:
        self._features.clear()
        self._joints.clear()
        self._steady = None


def _decided(outputs: Outputs) -> tuple[Gesture, float]:
    """As the graph's switch decided."""
    return GESTURES[outputs.gesture.argmax()], float(outputs.gesture.max())
