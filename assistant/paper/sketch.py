"""A plausible hand around the few joints that Filter Selection finds."""

import numpy as np

from assistant.hands.types import INDEX_TIP, MIDDLE_KNUCKLE, MIDDLE_TIP, THUMB_TIP, WRIST, Gesture

TIPS = THUMB_TIP, INDEX_TIP, MIDDLE_TIP
JOINTS = (*TIPS, MIDDLE_KNUCKLE, WRIST)  # in the order of the graph's maps
# Where each finger starts, from the middle knuckle, in palms: toward the thumb, and up.
ROOTS = np.array([(0.3, -0.8), (0.24, -0.02), (0, 0), (-0.21, -0.05), (-0.4, -0.15)])
RAISED = {  # the fingers whose tips stand clear of the palm, the thumb being 0
    Gesture.POINT: (1,),
    Gesture.DRAG: (1, 2),
    Gesture.PINCH: (0, 1),
}
SMALLEST = 8.0  # pixels


def sketch(joints: np.ndarray, gesture: Gesture) -> np.ndarray:
    """(21, 2) landmarks through JOINTS, in pixels. Only raised fingers end where they were seen."""
    thumb, index, middle, knuckle, wrist = joints
    raised = RAISED.get(gesture, range(5))
    # A wrist that is out of view is found at the frame's edge, so a finger also gives the size.
    reach = (middle if 2 in raised else index) - knuckle
    along = knuckle - wrist + 0.2 * reach
    length = float(np.hypot(*along))
    size = max(float(np.hypot(*(knuckle - wrist))), 0.9 * float(np.hypot(*reach)), SMALLEST)
    up = size * (along / length if length > 1e-6 else np.array([0, -1]))
    side = up[::-1] * (1, -1)
    side *= 1 if (thumb + index - 2 * knuckle) @ side >= 0 else -1

    landmarks = [knuckle - up]
    for finger, root in enumerate(knuckle + ROOTS @ np.array([side, up])):
        if finger in raised:
            tip = joints[finger] if finger < 3 else root + 0.85 * reach
        else:
            tip = root + (0.55 if finger == 0 else -0.2) * up
        landmarks += [root + share * (tip - root) for share in (0, 0.42, 0.74, 1)]
    return np.array(landmarks)
