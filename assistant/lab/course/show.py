"""Puts notes, the library's source and pictures into a notebook."""

import base64
import html
import inspect
import io
import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np
from IPython.display import Markdown, display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image


def note(text: str) -> None:
    display(Markdown(text))


def source(*parts: Any) -> None:
    """Shows functions and classes as the library has them now."""
    for part in parts:
        module = inspect.getmodule(part)
        assert module
        code = textwrap.dedent(inspect.getsource(part))
        note(f"From `{module.__name__}`:\n\n```python\n{code}```")


@dataclass(frozen=True, repr=False)
class Illustration:
    """A figure that is shown as HTML, because JupyterLab drops an ordinary image's alt text."""

    figure: Figure
    alt: str
    photographic: bool = False

    def __repr__(self) -> str:
        return self.alt

    def _repr_html_(self) -> str:
        (canvas := FigureCanvasAgg(self.figure)).draw()
        image, packed = Image.fromarray(np.asarray(canvas.buffer_rgba())[..., :3]), io.BytesIO()
        if self.photographic:
            image.save(packed, kind := "jpeg", quality=78, optimize=True)
        else:
            image.quantize(96, Image.Quantize.FASTOCTREE).save(packed, kind := "png", optimize=True)
        data = base64.b64encode(packed.getvalue()).decode()
        return f'<img alt="{html.escape(self.alt)}" src="data:image/{kind};base64,{data}">'
