"""Measures pointing, Name it and taught things, on photos that set none of their thresholds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from assistant.findings import Glimpse
from assistant.lab.data import everyday
from assistant.lab.data.everyday import Half
from assistant.lab.data.hands import groceries
from assistant.lab.evaluation.composite import PointingHand
from assistant.lab.evaluation.report import table
from assistant.lab.evaluation.spoiling import SPOILERS
from assistant.lab.synthetic.studio import Studio
from assistant.media import read_photo
from assistant.profile import Profile, StoredThing
from assistant.scene import jobs
from assistant.scene.naming import taught
from assistant.scene.naming.identify import GlimpseJob
from assistant.scene.photos import Photos
from assistant.scene.scene import Scene

# Wider words for those COCO labels that cover more than their names suggest.
COCO_WORDS = {"dining table": "table", "tv": "screen", "hair drier": "hair dryer"}
RIGHT, WRONG, HOLDER, UNSURE = "right", "wrong", "only the container", "not sure"
TAUGHT_THINGS, DRAWS = 20, 40


class Judge:
    def __init__(self, scene: Scene):
        self._scene, self._namer = scene, scene.tools.namer
        self._things = {thing.name: thing for thing in self._namer.things}

    def __call__(self, name: str | None, words: Iterable[str]) -> str:
        """A name is right if it is one of the words, or a kind of one."""
        if not (thing := self._things.get(name or "")):
            return UNSURE
        meant = (self._namer.meant_by(COCO_WORDS.get(word, word)) for word in words)
        if any(self._namer.things[index] is thing for members in meant for index in members):
            return RIGHT
        return HOLDER if thing.is_only_a_holder else WRONG

    def plain(self, image: np.ndarray, words: Iterable[str]) -> str:
        """Judges the baseline: SigLIP on the whole picture, naming a thing at a belief of 0.5."""
        odds = self._namer.odds(self._scene.evidence(jobs.Job(), image).view())
        thing = self._namer.guess(odds, 0.5, 0.5).thing
        return self(thing.name if thing and not thing.is_a("never") else None, words)


def evident(scene: Scene, photos: Photos) -> None:
    judge, verdicts = Judge(scene), defaultdict(list)
    for source, subjects in everyday.evident(Half.TESTING).items():
        for subject in subjects:
            image = read_photo(subject.path)
            middle = image.shape[1] / 2, image.shape[0] / 2
            row = [judge(photos.identify(image, at).name, subject.words) for at in (None, middle)]
            verdicts[source].append([*row, judge.plain(image, subject.words)])
    verdicts["All"] = [row for rows in verdicts.values() for row in rows]
    header = ["Name it", "At the middle", "Whole-picture SigLIP"]
    _report("Evident things", header, verdicts, (RIGHT, WRONG, HOLDER))


def spoilt(scene: Scene, photos: Photos) -> None:
    """Measures Name it on spoilt photos. The photos take the SPOILERS in turn, one each."""
    judge, rng, verdicts = Judge(scene), np.random.default_rng(5000), defaultdict(list)
    subjects = [subject for group in everyday.evident(Half.TESTING).values() for subject in group]
    for number, subject in enumerate(subjects):
        way = list(SPOILERS)[number % len(SPOILERS)]
        image = SPOILERS[way](read_photo(subject.path), rng)
        ours = judge(photos.identify(image).name, subject.words)
        verdicts[way].append([ours, judge.plain(image, subject.words)])
    verdicts["All"] = [row for rows in verdicts.values() for row in rows]
    _report(
        "The same, spoilt", ["Name it", "Whole-picture SigLIP"], verdicts, (RIGHT, WRONG, HOLDER)
    )


def clutter(scene: Scene, photos: Photos) -> None:
    judge, load, verdicts = Judge(scene), lru_cache(1)(read_photo), defaultdict(list)
    studio, rng = Studio(), np.random.default_rng(3000)
    for label, with_hand in (("COCO", False), ("COCO, hand composited in", True)):
        for target in everyday.clutter(Half.TESTING):
            image = load(target.path)
            x, y = at = np.array(target.at) * image.shape[1::-1]
            shown = PointingHand(studio, rng).on(image, at) if with_hand else image
            row = (
                judge(photos.identify(shown, (x, y)).name, [target.label]),
                judge.plain(shown, [target.label]),
            )
            verdicts[label].append([WRONG if verdict == HOLDER else verdict for verdict in row])
    _report("Pointing in clutter", ["handlens", "Whole-picture SigLIP"], verdicts, (RIGHT, WRONG))


def things(scene: Scene) -> None:
    """Teaches each product from its three training photos, and asks about its test photos."""

    def glimpses(split: str) -> list[tuple[str, Glimpse]]:
        seen = ((p.path, scene.run(GlimpseJob(), read_photo(p.path))) for p in groceries(split))
        return [(path.parent.name, g) for path, result in seen if (g := result.first(Glimpse))]

    shown: dict[str, list[Glimpse]] = defaultdict(list)
    for name, glimpse in glimpses("train"):
        shown[name].append(glimpse)
    asked, rng, hits = glimpses("test"), np.random.default_rng(0), defaultdict(list)
    for _ in range(DRAWS):
        names = rng.choice(sorted(shown), TAUGHT_THINGS, replace=False).tolist()
        known = Profile(things={name: StoredThing.of(shown[name]) for name in names}).known
        for name, seen in asked:
            said = taught.matches(seen, known, scene.tools.namer)
            if name in names:
                hits["Taught: the right name is spoken"].append(said == [name])
                hits["Taught: a wrong name is spoken"].append(bool(said) and name not in said)
            else:
                hits["Not taught: given a taught name"].append(bool(said))
    table(
        f"{TAUGHT_THINGS} taught products, over {DRAWS} draws",
        ["", "Share"],
        [[label, np.mean(hits[label])] for label in sorted(hits, reverse=True)],
    )


def _report(
    title: str, header: list[str], verdicts: dict[str, list[list[str]]], kinds: Sequence[str]
) -> None:
    def shares(column: Sequence[str]) -> str:
        return ", ".join(f"{100 * column.count(kind) / len(column):.1f}" for kind in kinds)

    rows = (
        [label, len(rows), *map(shares, zip(*rows, strict=True))]
        for label, rows in verdicts.items()
    )
    table(f"{title}: percent {', '.join(kinds)}", ["", "Cases", *header], rows)
