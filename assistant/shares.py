"""Places in a picture. Each coordinate is a share of its width or height, from the top left."""

Point = tuple[float, float]
Region = tuple[float, float, float, float]  # x0, y0, x1, y1
Landmarks = tuple[Point, ...]  # the 21 joints of a hand

WHOLE: Region = (0.0, 0.0, 1.0, 1.0)
