"""Gestures as rules with joint ranges (section 4 of the main paper)."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.spatial import KDTree

from assistant.hands.types import THUMB_TIP, Gesture
from assistant.lab.synthetic.skeleton import Skeleton

Ranges = tuple[tuple[float, float], ...]  # degrees, low and high, for each joint

STRAIGHT: Ranges = ((-10, 22), (0, 14), (0, 10))
STIFF: Ranges = ((5, 35), (12, 32), (5, 18))  # as straight as an arthritic finger gets
CURLED: Ranges = ((55, 88), (85, 108), (35, 65))
HOOKED: Ranges = ((25, 60), (95, 118), (45, 75))  # folded onto the top of the palm
LOOSE: Ranges = ((45, 75), (65, 92), (25, 50))  # as curled as an arthritic finger gets
ARCHED: Ranges = ((25, 55), (35, 65), (15, 40))
RELAXED: Ranges = ((5, 40), (15, 50), (5, 25))
CLAWED: Ranges = ((-15, 25), (45, 90), (30, 65))
FOLDED: Ranges = ((50, 80), (0, 28), (0, 15))
UP, DOWN = (STRAIGHT, STRAIGHT, STIFF), (CURLED, HOOKED, LOOSE)

# A thumb is given as ranges for its spread and three joints, or as a landmark to touch.
THUMB_REACH: Ranges = ((-40, 35), (-12, 50), (-15, 55), (-25, 65))
THUMB_OUT: Ranges = ((8, 52), (-22, 22), (-22, 10), (-35, 12))
THUMB_OPPOSED: Ranges = ((-8, 22), (22, 50), (-10, 15), (-20, 25))
THUMB_RELAXED: Ranges = ((-18, 10), (-5, 28), (-5, 25), (-10, 30))
THUMB_BESIDE: Ranges = ((-22, 0), (-8, 22), (0, 30), (-10, 30))
THUMB_ACROSS: Ranges = ((-40, -20), (12, 40), (25, 55), (20, 65))
ANY_THUMB = (THUMB_OUT, THUMB_OPPOSED, THUMB_RELAXED, THUMB_ACROSS)
FINGER_WIDTH = 0.3


@dataclass(frozen=True)
class Rule:
    gesture: Gesture
    fingers: tuple[tuple[Ranges, ...], ...]  # the choices for index, middle, ring and little
    thumbs: tuple[Ranges | int, ...]
    weight: float = 1.0


def _near_misses() -> list[Rule]:
    """A rule for every set of raised fingers that is not one of our gestures."""
    ours = {(UP, DOWN, DOWN, DOWN), (UP, UP, DOWN, DOWN), (DOWN, UP, UP, UP)}
    others = [fingers for fingers in product((UP, DOWN), repeat=4) if fingers not in ours]
    return [Rule(Gesture.OTHER, fingers, ANY_THUMB, 0.4) for fingers in others]


CLOSED_PINCH = Rule(Gesture.PINCH, ((ARCHED, ARCHED, FOLDED), DOWN, DOWN, DOWN), (8,))
OPEN_PINCH = Rule(
    Gesture.PINCH,
    ((STRAIGHT, STRAIGHT, STIFF), DOWN, DOWN, DOWN),
    (THUMB_OUT, THUMB_OUT, THUMB_OPPOSED),
)
RULES = [
    Rule(
        Gesture.POINT,
        (UP, DOWN, DOWN, DOWN),
        (10, 11, 11, 15, THUMB_ACROSS, THUMB_BESIDE, THUMB_BESIDE),
    ),
    Rule(Gesture.DRAG, (UP, UP, DOWN, DOWN), (14, 15, 16, THUMB_ACROSS)),
    Rule(Gesture.LOUPE, ((ARCHED,), (*UP, RELAXED), UP, UP), (8,)),
    *_near_misses(),
    Rule(Gesture.OTHER, (UP, UP, DOWN, DOWN), (THUMB_OUT,)),  # three, with the thumb
    Rule(Gesture.OTHER, (DOWN,) * 4, (6, 7, 11, THUMB_OUT), 2),  # fist, thumb up
    Rule(Gesture.OTHER, (UP,) * 4, ANY_THUMB),  # palm, four
    Rule(Gesture.OTHER, ((RELAXED,),) * 4, ANY_THUMB, 2),  # idle
    Rule(Gesture.OTHER, ((CLAWED,),) * 4, ANY_THUMB, 2),  # grabbing
    Rule(Gesture.OTHER, ((ARCHED,),) * 4, (8, 12), 2.5),  # gripping something thin
    Rule(Gesture.OTHER, ((ARCHED,),) * 4, (THUMB_OPPOSED, THUMB_RELAXED), 1.5),  # holding a cup
    Rule(Gesture.OTHER, ((FOLDED,),) * 4, (8, 12, THUMB_OPPOSED), 1.5),  # holding a card
    Rule(Gesture.OTHER, (UP, (ARCHED,), UP, UP), (12,), 0.5),  # a ring with the wrong finger
    Rule(Gesture.OTHER, (UP, UP, (ARCHED,), UP), (16,), 0.3),
    Rule(Gesture.OTHER, (UP, UP, UP, DOWN), (20, THUMB_ACROSS)),  # three
]


class Poser:
    def __init__(self, skeleton: Skeleton):
        self.skeleton = skeleton
        # Inverse kinematics by look-up: many thumbs, indexed by where their tips end up.
        poses = np.zeros((6000, 5, 4))
        low, high = np.transpose(THUMB_REACH)
        poses[:, 0] = np.random.default_rng(0).uniform(low, high, (len(poses), 4))
        self._thumbs = poses[:, 0]
        self._tips = KDTree(skeleton.landmarks(skeleton.frames(poses))[:, THUMB_TIP])

    def pose(self, gesture: Gesture, rng: np.random.Generator) -> np.ndarray:
        if gesture is Gesture.PINCH:
            return self.pinch(np.array([min(rng.uniform(0, 1.5), 1)]), rng)[0]
        rules = [rule for rule in RULES if rule.gesture is gesture]
        weights = np.array([rule.weight for rule in rules])
        return self.follow(rules[rng.choice(len(rules), p=weights / weights.sum())], rng)

    def pinch(self, openings: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """The poses of one hand at each opening, from 0 (touching) to 1 (wide)."""
        closed, wide = self.follow(CLOSED_PINCH, rng), self.follow(OPEN_PINCH, rng)
        wide[2:] = closed[2:]
        return closed + openings[:, None, None] * (wide - closed)

    def follow(self, rule: Rule, rng: np.random.Generator) -> np.ndarray:
        pose = np.zeros((5, 4))
        # Fingers share tendons, so they bend mostly alike.
        shared, style = rng.random(3), rng.random()
        for finger, choices in enumerate(rule.fingers, 1):
            low, high = np.transpose(choices[int(style * len(choices))])
            pose[finger, 1:] = low + (high - low) * (0.65 * shared + 0.35 * rng.random(3))
        fan = rng.uniform(-0.3, 1) * np.array([14, 0, -10, -20]) + rng.normal(0, 2, 4)
        pose[1:, 0] = fan * np.clip(1 - pose[1:, 1] / 70, 0, 1)
        thumb = rule.thumbs[rng.integers(len(rule.thumbs))]
        if isinstance(thumb, int):
            pose[0] = self._touch(pose, thumb, rng)
        else:
            pose[0] = rng.uniform(*np.transpose(thumb))
        return pose

    def _touch(self, pose: np.ndarray, landmark: int, rng: np.random.Generator) -> np.ndarray:
        target = self.skeleton.landmarks(self.skeleton.frames(pose[None]))[0, landmark]
        is_tip = landmark % 4 == 0
        # The thumb meets a tip from the wrist's side, and lies over any other joint.
        target += FINGER_WIDTH * np.array([0.4, -0.2, -0.2] if is_tip else [0, -0.6, -0.7])
        return self._thumbs[rng.choice(self._tips.query(target, k=5)[1])]
