"""The merge captioner (5.3): the picture and the words meet only after the LSTM."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from assistant.lab.evaluation.metrics import words as split_words
from assistant.lab.papers.classifier import Classifier
from assistant.lab.papers.corpus import Captioned
from assistant.lab.papers.frames import Frame
from assistant.lab.papers.views import with_hand_in_front
from assistant.lab.training.loop import Batch, Schedule, fast_precision, fit, in_batches, stack
from assistant.paper.words import END, SPECIAL, START, UNKNOWN, sentence

# The layers' width, the most words in a caption, the beams searched, and the padding's label.
WIDTH, LONGEST, BEAMS, IGNORED = 256, 18, 3, -100
SMALL = Schedule(12, 250, 3e-3, patience=4, decay=0.1)
FULL = Schedule(200, 1250, 1e-3, decay=0.1)


class MergeCaptioner(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self, seen: Tensor, words: list[str]):
        """`seen` holds the training photos' pooled features, by which others are standardised."""
        super().__init__()
        self.words = words
        self.register_buffer("mean", seen.mean(0))
        self.register_buffer("deviation", seen.std(0) + 0.2 * seen.std())
        self.picture = nn.Sequential(nn.Dropout(0.5), nn.Linear(seen.shape[1], WIDTH), nn.ReLU())
        self.embed = nn.Sequential(nn.Embedding(len(words), WIDTH), nn.Dropout(0.3))
        self.lstm = nn.LSTMCell(WIDTH, WIDTH)
        self.next_word = nn.Sequential(
            nn.Linear(2 * WIDTH, WIDTH), nn.ReLU(), nn.Dropout(0.2), nn.Linear(WIDTH, len(words))
        )

    def forward(self, pooled: Tensor, tokens: Tensor) -> Tensor:
        """The loss on each next word. `tokens` is (batch, LONGEST + 1), padded with IGNORED."""
        wanted, state, said = tokens[:, 1:], None, []
        with fast_precision():
            for word in self.embed(tokens[:, :-1].clamp(min=0)).unbind(1):
                state = self.lstm(word, state)
                said.append(state[0])
            seen = self._seen(pooled)[:, None].expand(-1, len(said), -1)
            logits = self.next_word(torch.cat([seen, torch.stack(said, 1)], 2)[wanted != IGNORED])
        return functional.cross_entropy(logits.float(), wanted[wanted != IGNORED])

    def write(self, features: Tensor) -> Tensor:
        """(1, LONGEST) words for one picture, by a beam search whose shapes are fixed for ONNX."""
        seen, count = self._seen(features.mean((2, 3))).expand(BEAMS, -1), len(self.words)
        every = torch.arange(count)
        banned, only_end = -1e4 * ((every == START) | (every == UNKNOWN)), -1e4 * (every != END)
        said = torch.full((BEAMS, 1), START)
        scores = -1e4 * (torch.arange(BEAMS) > 0)  # the beams begin alike, so only one counts
        state = torch.zeros(BEAMS, WIDTH), torch.zeros(BEAMS, WIDTH)
        for _ in range(LONGEST):
            hidden, cell = self.lstm(self.embed(said[:, -1]), state)
            odds = self.next_word(torch.cat([seen, hidden], 1)).log_softmax(1) + banned
            odds = torch.where(said[:, -1:] == END, only_end, odds)
            scores, best = (scores[:, None] + odds).flatten().topk(BEAMS)
            beam = torch.div(best, count, rounding_mode="trunc")
            said = torch.cat([said[beam], (best - beam * count)[:, None]], 1)
            state = hidden[beam], cell[beam]
        return said[:1, 1:]

    @torch.no_grad()
    def captions(self, features: Tensor) -> list[str]:
        written = (self.write(one[None].float())[0].tolist() for one in features)
        return [sentence(tokens, self.words) for tokens in written]

    def _seen(self, pooled: Tensor) -> Tensor:
        return self.picture((pooled - self.mean) / self.deviation)


def vocabulary(captions: Sequence[str], fewest: int = 5) -> list[str]:
    counts = Counter(word for caption in captions for word in split_words(caption))
    return SPECIAL + [word for word, count in counts.most_common() if count >= fewest]


def pooled_views(network: Classifier, photos: Captioned, hands: Sequence[Frame] = ()) -> np.ndarray:
    """(photos, views, width) frozen features: plain, and mirrored behind a gesturing hand."""
    rng, rows = np.random.default_rng(0), []
    for start in range(0, len(photos), 64):
        plain = [frame.image() for frame, _ in photos[start : start + 64]]
        other = [cv2.flip(image, 1) for image in plain]
        if hands:
            other = [
                with_hand_in_front(image, hands[int(rng.integers(len(hands)))], rng)
                for image in other
            ]
        views = [network.features(images).float().mean((2, 3)) for images in (plain, other)]
        rows.append(torch.stack(views, 1))
    return torch.cat(rows).numpy()


def train_captioner(
    views: np.ndarray,
    captions: Sequence[Sequence[str]],
    schedule: Schedule = SMALL,
    checkpoint: Path | None = None,
) -> MergeCaptioner:
    """Trains on `pooled_views` and each photo's captions. A twentieth is kept for validation."""
    torch.manual_seed(0)
    words = vocabulary([text for texts in captions for text in texts])
    places = {word: place for place, word in enumerate(words)}

    def encoded(text: str) -> list[int]:
        tokens = [START, *(places.get(word, UNKNOWN) for word in split_words(text)), END]
        return (tokens + [IGNORED] * LONGEST)[: LONGEST + 1]

    pairs = [(photo, encoded(text)) for photo, texts in enumerate(captions) for text in texts]
    train = [pair for pair in pairs if pair[0] % 20]
    held = [(views[photo, 0], tokens) for photo, tokens in pairs if not photo % 20]

    def sample(rng: np.random.Generator) -> Batch:
        drawn = (train[index] for index in rng.integers(len(train), size=64))
        return stack([(views[photo, int(rng.random() < 0.35)], tokens) for photo, tokens in drawn])

    captioner = MergeCaptioner(torch.tensor(views[:, 0]), words)
    fit(captioner, sample, in_batches(held, 250), schedule, checkpoint)
    return captioner
