"""Follows a flat thing as the camera moves, by a homography from the frame that it was seen in.

Each frame is matched against that first one, and never against the last, so nothing drifts.
"""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from assistant.hands.mask import hand_mask
from assistant.scene.print import boxes
from assistant.shares import Landmarks

HAND_MARGIN = 0.1  # in palms
LEAP = 128  # pixels that the thing may move between two frames
LEAST_POINTS = 10
# The correlation that the thing as it is found needs with the thing as it was: within CREEP pixels
# of where it was expected, and anywhere else. Any other place has to do worse by LEAD.
ALIKE, VERY_ALIKE, LEAD = 0.6, 0.86, 0.05
CREEP = 8
RIVALS, RIVALLING = 2, 0.6  # the most other places to try, and the share of the best fit they need
LEAST_SHOWN = 0.2  # the share of its detail that must be in view, and clear of the hand
SEARCH_EVERY = 4  # frames between searches of the whole view, which are slow, while it is lost


class PlaneFollower:
    """Pictures are small and RGB. Points and hands are in shares of them."""

    def __init__(self, first: np.ndarray, hands: Sequence[Landmarks], outline: np.ndarray):
        self._size = self._size_now = np.array(first.shape[1::-1])
        corners = outline * self._size
        low = corners.min(0).clip(0, self._size - 16).astype(int)
        high = np.maximum(corners.max(0), low + 16).astype(int)
        part = np.s_[low[1] : high[1], low[0] : high[0]]
        grey, clear = cv2.cvtColor(first, cv2.COLOR_RGB2GRAY), _clear_of(hands, first)
        self._grey, self._clear = grey[part], clear[part]
        self._detail = _detail(grey)[part] * self._clear
        found = cv2.goodFeaturesToTrack(_bytes(self._detail), 150, 0.05, 4, mask=self._clear)
        self._points = np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)
        self._from_part = _shift(low)
        self._to_now = self._from_part  # from pixels of the part to those of the latest frame
        self._is_held, self._missed = False, 0

    def follow(self, picture: np.ndarray, hands: Sequence[Landmarks]) -> bool:
        """Finds the thing in a newer picture, and returns whether it is sure to have done so."""
        grey, clear = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), _clear_of(hands, picture)
        detail = _detail(grey) * clear
        found = self._found_near(self._to_now, self._is_held, detail, clear)
        if found is None and self._missed % SEARCH_EVERY == 0:
            guess = self._searched(grey, clear)
            found = None if guess is None else self._found_near(guess, True, detail, clear)
        self._is_held = found is not None
        if found is None:
            self._missed += 1
            return False
        self._to_now, self._missed = found, 0
        self._size_now = np.array(picture.shape[1::-1])
        return True

    def then(self, points: np.ndarray) -> np.ndarray:
        """Where points of the latest picture lie in the first."""
        back = self._from_part @ np.linalg.inv(self._to_now)
        return boxes.mapped(points * self._size_now, back) / self._size

    def now(self, points: np.ndarray) -> np.ndarray:
        """Where points of the first picture lie in the latest."""
        forth = self._to_now @ np.linalg.inv(self._from_part)
        return boxes.mapped(points * self._size, forth) / self._size_now

    def _found_near(
        self, guess: np.ndarray, is_expected: bool, detail: np.ndarray, clear: np.ndarray
    ) -> np.ndarray | None:
        """Keys look alike, so a place that is out by a whole key fits too, and has to be beaten."""
        around = cv2.pyrDown(self._undone(detail, guess, LEAP))
        fits = cv2.matchTemplate(around, cv2.pyrDown(self._detail), cv2.TM_CCORR)
        found, rival, best, needed = None, 0.0, 0.0, 1.0
        for step in 2 * _peaks(fits) - LEAP:
            place = self._refined(guess @ _shift(step), detail, clear)
            if place is not None and not self._is_held:  # it may have turned too far for one pass
                place = self._refined(place, detail, clear)
            score = 0.0 if place is None else self._likeness(place, detail, clear)
            if score > best:
                found = place
                needed = ALIKE if is_expected and np.hypot(*step) <= CREEP else VERY_ALIKE
            _, rival, best = sorted((score, rival, best))
        return found if best > max(needed, rival + LEAD) else None

    def _refined(
        self, guess: np.ndarray, detail: np.ndarray, clear: np.ndarray
    ) -> np.ndarray | None:
        x, y = self._points.astype(int).T
        points = self._points[cv2.erode(self._undone(clear, guess), np.ones((7, 7)))[y, x] > 0]
        if len(points) < LEAST_POINTS:
            return None
        then, now = _bytes(self._detail), _bytes(self._undone(detail, guess))
        moved, is_found, _ = cv2.calcOpticalFlowPyrLK(
            then, now, points, points.copy(), winSize=(11, 11), maxLevel=1
        )
        kept = is_found.ravel() > 0
        rest = _homography(points[kept], moved[kept], 1.0)
        return None if rest is None else guess @ rest

    def _likeness(self, to_now: np.ndarray, detail: np.ndarray, clear: np.ndarray) -> float:
        then = self._detail * self._undone(clear, to_now)
        now = self._undone(detail, to_now) * self._clear
        shown, there = float(np.vdot(then, then)), float(np.vdot(now, now))
        if shown <= LEAST_SHOWN * np.vdot(self._detail, self._detail) or not there:
            return 0.0
        return float(np.vdot(then, now) / (shown * there) ** 0.5)

    def _undone(self, image: np.ndarray, to_now: np.ndarray, margin: int = 0) -> np.ndarray:
        """The image as the first frame would have shown it."""
        height, width = self._detail.shape
        return cv2.warpPerspective(
            image,
            to_now @ _shift(np.full(2, -margin)),
            (width + 2 * margin, height + 2 * margin),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        )

    def _searched(self, grey: np.ndarray, clear: np.ndarray) -> np.ndarray | None:
        """A guess from features, which hold however the camera has turned or come closer."""
        (then, old), (now, new) = self._features, _features(grey, clear)
        if min(len(then), len(now)) < LEAST_POINTS:
            return None
        pairs = cv2.BFMatcher().knnMatch(old, new, k=2)
        plain = [best for best, rival in pairs if best.distance < 0.8 * rival.distance]
        return _homography(then[[m.queryIdx for m in plain]], now[[m.trainIdx for m in plain]], 3.0)

    @cached_property
    def _features(self) -> tuple[np.ndarray, np.ndarray]:
        return _features(self._grey, self._clear)


def _peaks(fits: np.ndarray) -> np.ndarray:
    """The place of the best fit, and those of its rivals."""
    is_peak = (fits == cv2.dilate(fits, np.ones((9, 9)))) & (fits > RIVALLING * fits.max())
    return np.argwhere(is_peak)[np.argsort(-fits[is_peak])[: 1 + RIVALS], ::-1]


def _clear_of(hands: Sequence[Landmarks], picture: np.ndarray) -> np.ndarray:
    return (hand_mask(map(np.array, hands), picture.shape, HAND_MARGIN) == 0).astype(np.uint8)


def _detail(grey: np.ndarray) -> np.ndarray:
    """The fine detail at an even contrast, which a shadow or a change of exposure leaves alone."""
    image = grey.astype(np.float32)
    fine = cv2.GaussianBlur(image, (0, 0), 0.8) - cv2.blur(image, (7, 7))
    return fine / (cv2.blur(np.abs(fine), (11, 11)) + 3)


def _bytes(detail: np.ndarray) -> np.ndarray:
    return (128 + 40 * detail).clip(0, 255).astype(np.uint8)


def _features(grey: np.ndarray, clear: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    points, descriptions = cv2.SIFT.create(300, contrastThreshold=0.02).detectAndCompute(
        grey, clear
    )
    return np.array([point.pt for point in points], np.float32), descriptions


def _homography(then: np.ndarray, now: np.ndarray, within: float) -> np.ndarray | None:
    if len(then) < LEAST_POINTS:
        return None
    matrix, agree = cv2.findHomography(then, now, cv2.RANSAC, within, maxIters=200)
    return matrix if matrix is not None and agree.sum() >= LEAST_POINTS else None


def _shift(by: np.ndarray) -> np.ndarray:
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]], float)
