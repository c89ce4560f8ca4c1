"""The scores of gestures, readings, captions and boxes."""

import io
import math
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout

import numpy as np
from nltk.translate.bleu_score import corpus_bleu
from sklearn.metrics import confusion_matrix, f1_score

from assistant.hands.types import GESTURES, Gesture
from assistant.lab.data.boxes import overlaps
from assistant.paper.detections import Detections

NEGATIVE = "negative"
CLASSES = [*(gesture.value for gesture in GESTURES if gesture.acts), NEGATIVE]


def _merged(gestures: Sequence[Gesture]) -> list[str]:
    return [gesture.value if gesture.acts else NEGATIVE for gesture in gestures]


def f1_by_class(truth: Sequence[Gesture], guesses: Sequence[Gesture]) -> dict[str, float]:
    """The F1 of each class that occurs in the truth, with other and none counted as one."""
    present = [name for name in CLASSES if name in _merged(truth)]
    scores = f1_score(
        _merged(truth), _merged(guesses), labels=present, average=None, zero_division=0
    )
    return dict(zip(present, scores.tolist(), strict=True))


def macro_f1(truth: Sequence[Gesture], guesses: Sequence[Gesture]) -> float:
    return float(np.mean(list(f1_by_class(truth, guesses).values())))


def confusion(truth: Sequence[Gesture], guesses: Sequence[Gesture]) -> np.ndarray:
    return confusion_matrix(_merged(truth), _merged(guesses), labels=CLASSES)


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def word_overlap(truths: Sequence[str], readings: Sequence[str]) -> tuple[float, float]:
    """Recall and precision of words, whatever their order, case and punctuation."""
    pairs = [(Counter(words(a)), Counter(words(b))) for a, b in zip(truths, readings, strict=True)]
    shared = sum((a & b).total() for a, b in pairs)
    return shared / sum(a.total() for a, _ in pairs), shared / max(
        sum(b.total() for _, b in pairs), 1
    )


def cider(captions: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    """CIDEr-D (Vedantam and others, 2015), with document frequencies from these references."""

    def grams(text: str, n: int) -> Counter[tuple[str, ...]]:
        tokens = words(text)
        return Counter(tuple(tokens[i : i + n]) for i in range(len(tokens) - n + 1))

    def score(n: int) -> float:
        seen = Counter(
            g for texts in references for g in {g for text in texts for g in grams(text, n)}
        )

        def vector(text: str) -> dict[tuple[str, ...], float]:
            return {
                g: count * math.log(len(references) / max(seen[g], 1))
                for g, count in grams(text, n).items()
            }

        def similarity(caption: str, reference: str) -> float:
            a, b = vector(caption), vector(reference)
            shared = sum(min(weight, b[g]) * b[g] for g, weight in a.items() if g in b)
            penalty = math.exp(-((len(words(caption)) - len(words(reference))) ** 2) / 72)
            return penalty * shared / (math.hypot(*a.values()) * math.hypot(*b.values()) or 1)

        pairs = zip(captions, references, strict=True)
        return float(
            np.mean([np.mean([similarity(c, text) for text in texts]) for c, texts in pairs])
        )

    return 10 * float(np.mean([score(n) for n in range(1, 5)]))


def bleu(captions: Sequence[str], references: Sequence[Sequence[str]], n: int) -> float:
    truths = [list(map(words, texts)) for texts in references]
    with warnings.catch_warnings(action="ignore"):  # nltk warns when the score is 0
        return float(corpus_bleu(truths, list(map(words, captions)), (1 / n,) * n))


def mean_ap(truths: Sequence[Detections], found: Sequence[Detections]) -> tuple[float, float]:
    """COCO's mean average precision: over IoU from 0.5 to 0.95, and at 0.5."""
    from pycocotools.coco import COCO
    from pycocotools.cocoeval import COCOeval

    def listed(pictures: Sequence[Detections]) -> COCO:
        rows = [
            {"image_id": image, "category_id": int(label), "score": float(score), "iscrowd": 0}
            | {"bbox": [*box[:2], *(box[2:] - box[:2])], "area": np.prod(box[2:] - box[:2])}
            for image, one in enumerate(pictures)
            for box, label, score in zip(one.boxes, one.labels, one.scores, strict=True)
        ]
        coco = COCO()
        coco.dataset = {
            "images": [{"id": image} for image in range(len(pictures))],
            "categories": [{"id": label} for label in {row["category_id"] for row in rows}],
            "annotations": [row | {"id": number} for number, row in enumerate(rows, 1)],
        }
        coco.createIndex()
        return coco

    with redirect_stdout(io.StringIO()):
        marks = COCOeval(listed(truths), listed(found), "bbox")
        marks.evaluate()
        marks.accumulate()
        marks.summarize()
    return float(marks.stats[0]), float(marks.stats[1])


def ccp(truths: Sequence[Detections], found: Sequence[Detections]) -> float:
    """The correct classification percentage, as a share: (TP + TN) / (TP + TN + FP + FN).

    A picture is right if its surest box has a true box's class and an IoU of 0.5 with it, or if
    it has no box and should have none.
    """

    def is_right(truth: Detections, guess: Detections) -> bool:
        if not len(guess.boxes):
            return not len(truth.boxes)
        best = guess.scores.argmax()
        near = overlaps(guess.boxes, truth.boxes)[best] >= 0.5
        return bool((near & (truth.labels == guess.labels[best])).any())

    return float(np.mean([is_right(*pair) for pair in zip(truths, found, strict=True)]))


def pareto_front(costs: Sequence[float], scores: Sequence[float]) -> list[int]:
    """The indices of the designs that no other beats on both cost and score, cheapest first."""
    front: list[int] = []
    for index in sorted(range(len(costs)), key=lambda index: (costs[index], -scores[index])):
        if not front or scores[index] > scores[front[-1]]:
            front.append(index)
    return front
