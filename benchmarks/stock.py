"""The peer for the live loop: our hand model behind Gradio's own webcam streaming."""

from time import monotonic

import assistant  # noqa: F401  (it turns Gradio's usage reports off)

# isort: split
import gradio as gr
import numpy as np

from assistant.hands.model import HandModel
from assistant.hands.recognizer import Recognizer
from ui.driver import CAMERA_FPS

recognizer = Recognizer(HandModel(threads=1))


def step(frame: np.ndarray) -> str:
    """Only words go back, which spares Gradio the cost of returning a picture."""
    print("frame", monotonic(), flush=True)
    return recognizer.step(frame, monotonic()).gesture


with gr.Blocks() as blocks:
    camera = gr.Image(sources=["webcam"], streaming=True)
    camera.stream(step, camera, gr.Textbox(), stream_every=1 / CAMERA_FPS, time_limit=600)  # type: ignore[attr-defined]
theme = gr.themes.Base(font=["system-ui"], font_mono=["monospace"])
_, address, _ = blocks.launch(quiet=True, prevent_thread_lock=True, theme=theme, ssr_mode=False)
print(address, flush=True)
blocks.block_thread()
