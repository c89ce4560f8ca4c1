"""What a poor camera does to a picture: blur, dim light, noise, and a frame that cuts the hand."""

import cv2
import numpy as np

from assistant.hands.types import MIDDLE_KNUCKLE, WRIST


def motion_blur(image: np.ndarray, length: float, angle: float) -> np.ndarray:
    reach = max(round(length / 2), 1)
    step = np.round(reach * np.array([np.cos(angle), np.sin(angle)])).astype(int)
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    cv2.line(kernel, (reach - step).tolist(), (reach + step).tolist(), 1)
    return cv2.filter2D(image, -1, kernel / kernel.sum())


def dim(image: np.ndarray, brightness: float, noise: float, rng: np.random.Generator) -> np.ndarray:
    grain = noise * rng.standard_normal((*image.shape[:2], 1), np.float32)
    return np.clip(image * np.float32(brightness) + grain, 0, 255).astype(np.uint8)


def cut_off(
    image: np.ndarray, landmarks: np.ndarray, share: float
) -> tuple[np.ndarray, np.ndarray]:
    """Moves the frame's edge past the wrist by `share` of the palm, and the landmarks with it."""
    palm = landmarks[MIDDLE_KNUCKLE] - landmarks[WRIST]
    axis = int(abs(palm[1]) > abs(palm[0]))
    length = image.shape[1 - axis]
    edge = int(np.clip(landmarks[WRIST, axis] + share * palm[axis], 0, length))
    low, high = (min(edge, length - 16), length) if palm[axis] > 0 else (0, max(edge, 16))
    kept = image[low:high] if axis else image[:, low:high]
    return kept, landmarks - low * np.eye(2)[axis]


def degrade(image: np.ndarray, rng: np.random.Generator, blur: float) -> np.ndarray:
    """A random mix of faults. `blur` is the longest smear, in pixels."""
    if rng.random() < 0.2:
        small = max(round(len(image) / rng.uniform(1.2, 1 + blur / 6)), 8)
        image = cv2.resize(
            cv2.resize(image, (small, small), interpolation=cv2.INTER_AREA), image.shape[:2]
        )
    if rng.random() < 0.3:
        image = motion_blur(image, rng.uniform(2, blur), rng.uniform(0, np.pi))
    grey = np.full((3, 3), 1 / 3)
    saturation = rng.choice([0.1, 0.6, 1, 1, 1, 1.4])
    image = cv2.transform(
        image, (grey + saturation * (np.eye(3) - grey)) * rng.normal(1, 0.07, (3, 1))
    )
    curve = (np.arange(256) / 255) ** np.exp(rng.normal(0.05, 0.28)) * 255 * rng.uniform(0.8, 1.25)
    image = cv2.LUT(image, curve.clip(0, 255).astype(np.uint8))
    if rng.random() < 0.25:
        image = dim(image, rng.uniform(0.1, 0.5), rng.uniform(0, 4), rng)
    if rng.random() < 0.4:
        _, packed = cv2.imencode(
            ".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(30, 85)))
        )
        image = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return image
