"""Measures Ask and Find on the testing halves, which had no part in choosing their rules."""

from collections import Counter, defaultdict

import numpy as np

from assistant.intents.rules import understand
from assistant.lab.data import everyday
from assistant.lab.data.everyday import Half
from assistant.lab.evaluation.report import table
from assistant.media import read_photo
from assistant.scene import jobs
from assistant.scene.naming import find
from assistant.scene.photos import Photos
from assistant.scene.scene import Scene
from assistant.speech.english import with_article

ABSENT_PER_PHOTO = 2  # how many absent things each photo is asked about


def presence(scene: Scene, photos: Photos) -> None:
    """Asks for each photo's largest object, and for those of other photos which this one lacks."""
    largest = {target.path: target.label for target in everyday.clutter(Half.TESTING)}
    labelled, rng = everyday.objects(Half.TESTING), np.random.default_rng(4000)
    yeses: dict[bool, list[list[bool]]] = defaultdict(list)
    for path, label in largest.items():
        image, lacking = read_photo(path), sorted(set(largest.values()) - labelled[path])
        for thing in (label, *rng.choice(lacking, ABSENT_PER_PHOTO, replace=False).tolist()):
            asked = photos.ask(image, f"Is there {with_article(thing)}?")
            evidence = scene.evidence(jobs.Job(), image)
            plain = evidence.tools.namer.belief_in(thing, evidence.view()) >= 0.5
            word = find.captioners_belief(evidence, thing) > 0
            yeses[thing == label].append(
                [bool(asked.name), bool(photos.find(image, thing).name), word, bool(plain)]
            )
    table(
        f"Said to be there, in {len(largest)} COCO photos",
        ["", "Is there a...", "Find", "The captioner's own yes", "Whole-picture SigLIP"],
        [
            [label, *np.mean(yeses[there], 0).tolist()]
            for label, there in (("A thing that is there", True), ("A thing that is not", False))
        ],
    )


def questions() -> None:
    asked = everyday.questions(Half.TESTING)
    intents = Counter(type(understand(question)[0]).__name__ for question in asked)
    rows = ([name, count / len(asked)] for name, count in intents.most_common())
    table(f"Where {len(asked)} blind people's questions go", ["Intent", "Share"], rows)
