"""Forward kinematics: joint angles in, bone frames and the 21 landmarks out.

A pose is a (5, 4) array of degrees: a row a finger from thumb to little, holding its spread and the
bend of its three joints. In the rig, fingers point along -x and the back of the hand faces +z.
"""

import numpy as np

from assistant.lab.synthetic.ogre import Rig

# LibHand counts from the little finger.
FINGER_BONES = [
    [f"finger{finger}joint{joint}" for joint in (1, 2, 3)] for finger in range(5, 0, -1)
]
# Where each landmark sits in its bone's frame, after a least-squares fit to the pretrained
# network's readings of clear renders, so that synthetic and real labels follow one convention.
WRIST_OFFSET = (0, 0.26, -0.17)
FINGER_OFFSETS = (
    ((-0.16, 0.42, 0.15), (0.22, 0.06, -0.02), (0.08, -0.05, -0.06), (0, 0.44, 0)),
    ((-0.06, 0.2, 0), (0.02, 0, 0), (0.02, 0.08, 0), (0, 0.5, 0)),
    ((-0.02, -0.05, 0), (0.03, -0.07, 0), (0.02, -0.15, -0.06), (0.02, 0.29, 0)),
    ((-0.06, -0.03, -0.12), (0, -0.05, -0.05), (-0.03, 0.05, 0), (-0.04, 0.45, 0.05)),
    ((0, -0.09, -0.05), (0, 0, -0.03), (-0.02, -0.05, -0.04), (-0.05, 0.28, 0)),
)
THUMB_TWIST = 0.6  # the thumb rolls toward the palm as it leaves the palm's plane


def turn(axis: int, degrees: np.ndarray | float) -> np.ndarray:
    """(..., 4, 4) rotations about x, y or z."""
    radians = np.radians(degrees)
    matrix = np.broadcast_to(np.eye(4), (*np.shape(radians), 4, 4)).copy()
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrix[..., a, a] = matrix[..., b, b] = np.cos(radians)
    matrix[..., b, a] = np.sin(radians)
    matrix[..., a, b] = -matrix[..., b, a]
    return matrix


class Skeleton:
    def __init__(self, rig: Rig):
        self.rig = rig
        self.palm = rig.bones.index("metacarpals")
        self.fingers = np.array([[rig.bones.index(name) for name in f] for f in FINGER_BONES])
        self.rest_frames = self._chain(rig.rest[None])[0]
        # The mesh is modelled half curled. Straighten its four fingers, so that zero means flat.
        droop = np.degrees(np.arcsin(-self.rest_frames[self.fingers[1:], 2, 1]))
        self._straight = rig.rest.copy()
        self._straight[self.fingers[1:]] @= turn(0, np.diff(droop, prepend=0))
        self._landmark_bones = [self.palm, *self.fingers[:, [0, 1, 2, 2]].ravel()]
        offsets = np.vstack([WRIST_OFFSET, np.reshape(FINGER_OFFSETS, (20, 3))])
        self._offsets = np.column_stack([offsets, np.ones(21)])

    def frames(self, poses: np.ndarray, lengths: np.ndarray | float = 1.0) -> np.ndarray:
        """(N, 5, 4) poses to (N, B, 4, 4) bone frames. `lengths` scales each finger."""
        local = np.repeat(self._straight[None], len(poses), 0)
        local[:, self.fingers[:, 0]] @= turn(2, poses[..., 0])
        local[:, self.fingers] @= turn(0, -poses[..., 1:])
        local[:, self.fingers[0, 0]] @= turn(1, -THUMB_TWIST * poses[:, 0, 1])
        local[:, self.fingers[:, 0], :3, :3] *= np.reshape(lengths, (-1, 1, 1))
        return self._chain(local)

    def landmarks(self, frames: np.ndarray) -> np.ndarray:
        """(N, B, 4, 4) bone frames to (N, 21, 3) landmarks."""
        return np.einsum("nlij,lj->nli", frames[:, self._landmark_bones, :3], self._offsets)

    def _chain(self, local: np.ndarray) -> np.ndarray:
        frames = local.copy()
        for bone, parent in enumerate(self.rig.parents):
            if parent >= 0:
                frames[:, bone] = frames[:, parent] @ local[:, bone]
        return frames
