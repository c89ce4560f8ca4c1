"""Short films for the lessons: rendered with known truth, or from the student's own camera."""

from pathlib import Path

import numpy as np
from tqdm import tqdm

from assistant.hands.types import GESTURES, Gesture
from assistant.lab.synthetic.camera import motion_blur
from assistant.lab.synthetic.render import Look, Viewpoint
from assistant.lab.synthetic.studio import Studio
from assistant.media import Video, live_frames

FPS, WIDTH, HEIGHT = 15, 400, 300
SCALE = 34  # pixels for each unit of the rig
FACING = Viewpoint(yaw=180)


class Actor:
    """A rendered hand that keeps the same skin tone and the same wall in every frame."""

    def __init__(self, studio: Studio, rng: np.random.Generator):
        self._studio, self._look = studio, Look(tone=rng.uniform(0, 8))
        self.wall = studio.background(rng, WIDTH, HEIGHT) // 2 + 90

    def show(
        self, pose: np.ndarray, view: Viewpoint = FACING, at: tuple[float, float] = (0.5, 0.6)
    ) -> tuple[np.ndarray, np.ndarray]:
        """A frame and its true landmarks. `at` places the palm, in shares of the frame."""
        return self.place(self._studio.skeleton.frames(pose[None])[0], view, at)

    def place(
        self, bones: np.ndarray, view: Viewpoint, at: tuple[float, float]
    ) -> tuple[np.ndarray, np.ndarray]:
        centre = np.multiply(at, (WIDTH, HEIGHT))
        return self._studio.renderer.draw(self.wall, bones, view, self._look, centre, SCALE)


def jolted_film(studio: Studio, scenes: int, seed: int) -> tuple[list[np.ndarray], list[Gesture]]:
    """Frames and their truth: each gesture lasts about 2 s, and one frame in six is jolted."""
    rng, frames, truth = np.random.default_rng(seed), [], []
    for number in tqdm(range(scenes), "filming"):
        gesture, actor = GESTURES[number % len(GESTURES)], Actor(studio, rng)
        frame = actor.wall
        if gesture is not Gesture.NONE:
            bones, view, _ = studio.staged(gesture, "first-person", rng)
            frame = actor.place(bones, view, (0.5, 0.65))[0]
        for _ in range(rng.integers(25, 35)):
            smear = rng.uniform(35, 70) if rng.random() < 1 / 6 else rng.uniform(2, 10)
            frames.append(motion_blur(frame, smear, rng.uniform(0, np.pi)))
            truth.append(gesture)
    return frames, truth


def record(camera: int | str, seconds: float) -> list[np.ndarray]:
    """RGB frames at about FPS, from a camera's number or a video's path. They stay in memory."""
    frames: list[np.ndarray] = []
    timed = live_frames(camera) if isinstance(camera, int) else Video(Path(camera))
    with tqdm(desc="recording", total=round(seconds * FPS)) as bar:
        for moment, frame in timed:
            if moment >= seconds:
                break
            while len(frames) <= moment * FPS:
                frames.append(frame)
                bar.update()
    return frames
