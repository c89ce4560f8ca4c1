"""A plain hand made of rounded rods, for when LibHand's mesh cannot be fetched.

Its bones have the names, the lengths and the axes of that rig, so the same poses fit it.
"""

import numpy as np
from scipy.spatial.transform import Rotation

from assistant.lab.synthetic.ogre import Rig
from assistant.lab.synthetic.skeleton import FINGER_BONES

WRIST = 1.58, 0.0, 0.0
# Thumb to little finger: its root, its heading in degrees, its bones' lengths, and its radius.
FINGERS = (
    ((1.05, -0.23, -0.43), 123, (1.05, 0.69, 0.44), 0.23),
    ((-0.18, -0.43, 0.11), 94, (1.0, 0.41, 0.5), 0.19),
    ((-0.38, -0.04, 0.0), 90, (0.87, 0.6, 0.36), 0.19),
    ((-0.32, 0.38, 0.0), 87, (0.86, 0.38, 0.45), 0.18),
    ((-0.15, 0.68, -0.2), 82, (0.57, 0.42, 0.3), 0.16),
)
RINGS, AROUND = 24, 16


def mannequin() -> Rig:
    names, parents = ["carpals", "metacarpals"], [-1, 0]
    frames = [_frame(np.add(WRIST, (1, 0, 0)), 92), _frame(np.array(WRIST), 92)]
    rods = [(0, (1.5, side, -0.05), (2.0, side, -0.05), 0.38) for side in (-0.15, 0, 0.15)]
    for finger, (root, heading, lengths, radius) in enumerate(FINGERS):
        start = np.array(root)
        rods.append((1, (1.3, 0.35 * root[1], -0.08), tuple(start), 0.27))
        for joint, length in enumerate(lengths):
            # Past its first bone, a thumb lies on its side.
            pitch, roll, turned = (-9, 0, heading) if finger == joint == 0 else (0, 0, heading)
            if finger == 0 and joint:
                roll, turned = -85, 92
            frames.append(_frame(start, turned, pitch, roll))
            parents.append(len(names) - 1 if joint else 1)
            names.append(FINGER_BONES[finger][joint])
            end = start + frames[-1][:3, 1] * (length - 0.05 * (joint == 2))
            rods.append((len(names) - 1, tuple(start), tuple(end), radius * (1.05 - 0.08 * joint)))
            start = end
    surfaces = [_rod(np.array(first), np.array(last), radius) for _, first, last, radius in rods]
    vertices, normals = (np.vstack(part).astype("f") for part in zip(*surfaces, strict=True))
    owners = np.repeat([bone for bone, *_ in rods], RINGS * AROUND)
    rest = [
        frame if parent < 0 else np.linalg.inv(frames[parent]) @ frame
        for frame, parent in zip(frames, parents, strict=True)
    ]
    uv, weights = np.zeros((len(vertices), 2)), np.eye(len(names), dtype="f")[owners]
    return Rig(
        names, parents, np.array(rest), vertices, normals, uv, _triangles(len(rods)), weights
    )


def _frame(place: np.ndarray, heading: float, pitch: float = 0, roll: float = 0) -> np.ndarray:
    frame = np.eye(4)
    frame[:3, :3] = Rotation.from_euler("ZXY", (heading, pitch, roll), degrees=True).as_matrix()
    frame[:3, 3] = place
    return frame


def _rod(start: np.ndarray, end: np.ndarray, radius: float) -> tuple[np.ndarray, np.ndarray]:
    """The vertices and normals of a rod, made as a ball whose two halves are pulled apart."""
    along = (end - start) / np.linalg.norm(end - start)
    across = np.cross(along, (0, 0, 1))
    across /= np.linalg.norm(across)
    rise = np.linspace(-np.pi / 2, np.pi / 2, RINGS)[:, None, None]
    turn = np.linspace(0, 2 * np.pi, AROUND)[:, None]
    outward = np.cos(turn) * across + np.sin(turn) * np.cross(along, across)
    normals = np.sin(rise) * along + np.cos(rise) * outward
    vertices = np.where(rise < 0, start, end) + radius * normals
    return vertices.reshape(-1, 3), normals.reshape(-1, 3)


def _triangles(rods: int) -> np.ndarray:
    corners = np.arange(rods * RINGS * AROUND).reshape(rods, RINGS, AROUND)[:, :-1, :-1]
    halves = np.array([(0, 1, AROUND), (1, AROUND + 1, AROUND)])
    return (corners.reshape(-1, 1, 1) + halves).reshape(-1, 3).astype(np.int32)
