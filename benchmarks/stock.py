"""The peer for the live loop: our hand model behind Gradio's own webcam streaming.

With the argument `picture` each frame goes back too, as an app that zooms and outlines needs.
"""

import sys
from time import monotonic

import assistant  # noqa: F401  (it turns Gradio's usage reports off)

# isort: split
import gradio as gr
import numpy as np

from assistant.hands.model import HandModel
from assistant.hands.recognizer import Recognizer
from assistant.lab.drivers.browser import CAMERA_FPS

recognizer, with_picture = Recognizer(HandModel(threads=1)), "picture" in sys.argv


def step(frame: np.ndarray) -> np.ndarray | str:
    print("frame", monotonic(), flush=True)
    gesture = recognizer.step(frame, monotonic()).gesture
    return frame if with_picture else gesture


with gr.Blocks() as blocks:
    camera = gr.Image(sources=["webcam"], streaming=True)
    result = gr.Image() if with_picture else gr.Textbox()
    camera.stream(step, camera, result, stream_every=1 / CAMERA_FPS, time_limit=600)  # type: ignore[attr-defined]
theme = gr.themes.Base(font=["system-ui"], font_mono=["monospace"])
_, address, _ = blocks.launch(quiet=True, prevent_thread_lock=True, theme=theme, ssr_mode=False)
print(address, flush=True)
blocks.block_thread()
