"""The part of the picture that is shown."""

from dataclasses import dataclass

from assistant.shares import Point, Region


@dataclass(frozen=True)
class Viewport:
    zoom: float = 1.0
    x: float = 0.5
    y: float = 0.5

    @property
    def region(self) -> Region:
        half = 0.5 / self.zoom
        return self.x - half, self.y - half, self.x + half, self.y + half

    def zoomed(self, factor: float, most: float) -> "Viewport":
        zoom = min(self.zoom * factor, most)
        return _inside(zoom if zoom > 1 + 1e-6 else 1.0, self.x, self.y)

    def panned(self, right: float, down: float) -> "Viewport":
        return _inside(self.zoom, self.x + right / self.zoom, self.y + down / self.zoom)

    def to_picture(self, point: Point) -> Point:
        """Converts shares of the view to shares of the picture."""
        return self.x + (point[0] - 0.5) / self.zoom, self.y + (point[1] - 0.5) / self.zoom


def _inside(zoom: float, x: float, y: float) -> Viewport:
    half = 0.5 / zoom
    return Viewport(zoom, min(max(x, half), 1 - half), min(max(y, half), 1 - half))
