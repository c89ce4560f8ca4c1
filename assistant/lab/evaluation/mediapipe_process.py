"""MediaPipe Hands (full model), run in a venv of its own because its pins clash with ours.

It answers the requests of `peer.MediaPipe` over its standard input and output.
"""

import os
import time
from multiprocessing.connection import Connection

import cv2
import mediapipe
import numpy as np


def main() -> None:
    requests, replies = Connection(0, writable=False), Connection(os.dup(1), readable=False)
    os.dup2(2, 1)
    hands = None
    while True:
        try:
            kind, *arguments = requests.recv()
        except EOFError:
            return
        if kind == "open":
            if hands:
                hands.close()  # each holds about 100 MB until it is closed
            still, most = arguments
            hands = mediapipe.solutions.hands.Hands(static_image_mode=still, max_num_hands=most)
            replies.send(None)
            continue
        assert hands
        started = time.perf_counter()
        if kind == "video":
            capture = cv2.VideoCapture(arguments[0])
            while (frame := capture.read())[0]:
                hands.process(cv2.cvtColor(frame[1], cv2.COLOR_BGR2RGB))
            replies.send(time.perf_counter() - started)
            continue
        pixels, (height, width, _) = arguments
        found = hands.process(np.frombuffer(pixels, np.uint8).reshape(height, width, 3))
        seconds = time.perf_counter() - started
        points = [
            [(p.x * width, p.y * height) for p in h.landmark]
            for h in found.multi_hand_landmarks or []
        ]
        replies.send((points, seconds))


if __name__ == "__main__":
    main()
