"""The pixels that a hand and its forearm cover."""

from collections.abc import Iterable

import cv2
import numpy as np

from assistant.hands.types import BONES, MIDDLE_KNUCKLE, PALM, WRIST, palm_size


def hand_mask(
    hands: Iterable[np.ndarray], shape: tuple[int, ...], margin: float = 0.0
) -> np.ndarray:
    """A mask that is 255 on each hand. Landmarks are in picture shares, and `margin` in palms."""
    mask = np.zeros(shape[:2], np.uint8)
    for shares in hands:
        points = shares * shape[1::-1]
        size, joints = palm_size(points), np.round(points).astype(np.int32)
        cv2.fillConvexPoly(mask, cv2.convexHull(joints[[*PALM, 1, 2]]), 255)
        for start, end in BONES:
            breadth = size * ((0.5 if start in (WRIST, 1) else 0.3) + 2 * margin)
            cv2.line(
                mask, joints[start].tolist(), joints[end].tolist(), 255, max(round(breadth), 1)
            )
        # The wrist bends, so the forearm lies somewhere in a fan behind it.
        back = points[WRIST] - points[MIDDLE_KNUCKLE]
        back *= size / max(float(np.hypot(*back)), 1e-6)
        side = back[::-1] * (1, -1)
        near, far = (0.48 + margin) * side, (1.3 + 14 * margin) * side
        fan = points[WRIST] + np.array([near, -near, 5 * back - far, 5 * back + far])
        cv2.fillConvexPoly(mask, np.round(fan).astype(np.int32), 255)
    return mask
