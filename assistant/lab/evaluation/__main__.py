"""`make evaluate`: prints the accuracy tables of docs/figures.md."""

import argparse
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from assistant.errors import HandlensError
from assistant.hands.model import HandModel
from assistant.hands.recognizer import CropModel
from assistant.lab.evaluation import (
    asking,
    captions,
    codes,
    colours,
    control,
    framing,
    hands,
    keys,
    left_out,
    money,
    naming,
    printed,
    quantities,
    speech,
    tremor,
)
from assistant.lab.evaluation.peer import MediaPipe
from assistant.paths import EXPORTS
from assistant.scene.photos import Photos
from assistant.scene.scene import Scene


def main() -> int:
    model, peer = cache(lambda: HandModel(options.model)), cache(MediaPipe)
    scene = Scene()
    photos = cache(lambda: Photos(scene, options.model))

    def systems() -> hands.Systems:
        return {"handlens": CropModel(model())} | ({} if options.alone else {"MediaPipe": peer()})

    parts: dict[str, Callable[[], None]] = {
        "photos": lambda: hands.photos(systems()),
        "clips": lambda: hands.clips(systems()),
        "synthetic": lambda: hands.synthetic(systems()),
        "tremor": lambda: tremor.tremor(systems()),
        "sources": lambda: left_out.left_out(model(), peer()),
        "captions": lambda: captions.captions(photos(), options.alone),
        "vizwiz": lambda: captions.blind_photos(photos()),
        "evident": lambda: naming.evident(scene, photos()),
        "spoilt": lambda: naming.spoilt(scene, photos()),
        "pointing": lambda: naming.clutter(scene, photos()),
        "finding": lambda: asking.presence(scene, photos()),
        "questions": asking.questions,
        "reading": lambda: captions.reading(photos()),
        "receipts": lambda: printed.receipts(photos(), options.alone),
        "displays": lambda: printed.displays(photos(), options.alone),
        "lines": lambda: printed.lines(photos(), options.alone),
        "order": lambda: printed.order(photos(), options.alone),
        "codes": lambda: codes.codes(photos()),
        "money": lambda: money.banknotes(scene),
        "framing": lambda: framing.whole_page(scene),
        "keys": lambda: keys.keys(scene),
        "colours": colours.under_coloured_light,
        "strokes": lambda: control.strokes(model()),
        "pointer": lambda: control.pointer(model()),
        "poses": lambda: control.poses(model()),
        "things": lambda: naming.things(scene),
        "speech": speech.transcribed,
        "quantities": lambda: quantities.heard_back(options.alone),
    }
    parser = argparse.ArgumentParser(prog="python -m assistant.lab.evaluation", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--model", type=Path, default=EXPORTS, metavar="FOLDER")
    parser.add_argument("--alone", action="store_true", help="without the peers")
    options: argparse.Namespace = parser.parse_args()
    try:
        for name in options.only:
            parts[name]()
    except HandlensError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
