"""Pictures of codes."""

import numpy as np
import zxingcpp
from PIL import Image, ImageFilter

BEANS = "5000157024671"
MEDICINE = "(01)05012345678900(17)991231(10)AB12"


def drawn(value=BEANS, kind="EAN13", angle=0, blur=0.0, scale=3, at=(320, 240), **options):
    code = zxingcpp.create_barcode(value, getattr(zxingcpp.BarcodeFormat, kind), **options)
    bars = Image.fromarray(np.asarray(code.to_image(scale=scale))).convert("RGB")
    bars = bars.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    picture = Image.new("RGB", (640, 480), "white")
    picture.paste(bars, (at[0] - bars.width // 2, at[1] - bars.height // 2))
    return np.asarray(picture.filter(ImageFilter.GaussianBlur(blur)))
