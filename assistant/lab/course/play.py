"""Controls that redraw a picture. The picture is an ordinary output, so it is saved too."""

from collections.abc import Callable
from typing import Any

import ipywidgets
from IPython.display import display

from assistant.lab.course.show import Illustration


def play(draw: Callable[..., Illustration], **ranges: tuple[float, ...] | list[Any]) -> None:
    """Shows a slider for each (start, low, high, step), and a menu for each list."""
    controls = {name: _control(name, given) for name, given in ranges.items()}

    def drawn() -> Illustration:
        return draw(**{name: control.value for name, control in controls.items()})

    panel = ipywidgets.Box(list(controls.values()), layout={"flex_flow": "row wrap"})
    names = ", ".join(control.description for control in controls.values())
    display(
        {
            "text/plain": f"Run this cell to get controls for: {names}.",
            "application/vnd.jupyter.widget-view+json": panel.get_view_spec(),
        },
        raw=True,
    )
    shown = display(drawn(), display_id=True)
    for control in controls.values():
        control.observe(lambda _: shown.update(drawn()), "value")


def _control(name: str, given: tuple[float, ...] | list[Any]) -> ipywidgets.ValueWidget:
    label = {"description": name.replace("_", " "), "style": {"description_width": "7em"}}
    if isinstance(given, list):
        return ipywidgets.Dropdown(options=given, **label)
    start, low, high, step = given
    slider = ipywidgets.IntSlider if isinstance(step, int) else ipywidgets.FloatSlider
    return slider(start, min=low, max=high, step=step, continuous_update=False, **label)
