"""SigLIP 2: embeds pictures and names in one space, where matching ones lie close."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from assistant.media import squeezed
from assistant.runtime import compile_model, ov, return_freed_memory
from assistant.specs import NAMER


def centres(across: int) -> np.ndarray:
    """The centres of the cells of a square grid, as x and y in shares."""
    return (np.stack(np.meshgrid(*[np.arange(across)] * 2), -1).reshape(-1, 2) + 0.5) / across


PATCHES, UNFOCUSED = centres(NAMER.grid), np.zeros(NAMER.grid**2)


def focus_on(places: np.ndarray, width: float) -> np.ndarray:
    """Log-weights that draw the pooling to a place, in shares of the picture; a row per place."""
    return -((PATCHES - places[..., None, :]) ** 2).sum(-1) / (2 * width**2)


def text_tokens(tokenizer: Tokenizer, texts: Iterable[str]) -> np.ndarray:
    tokenizer.enable_truncation(NAMER.tokens)
    tokenizer.enable_padding(pad_id=0, length=NAMER.tokens)
    return np.array(
        [encoding.ids for encoding in tokenizer.encode_batch([text.lower() for text in texts])]
    )


@dataclass(frozen=True, eq=False)
class Patches:
    """One picture as the model saw it. Any number of regions can be pooled from it cheaply."""

    _pooling: ov.CompiledModel
    _parts: tuple[np.ndarray, ...]

    def pooled(self, focus: np.ndarray = UNFOCUSED, evenly: bool = False) -> np.ndarray:
        """A unit vector for each row of `focus`, which holds a log-weight for each of PATCHES.

        The model keeps its summary of the whole picture in a few patches of plain background, and
        attends mostly to those. Pooled `evenly`, a region speaks for itself.
        """
        scores, values = self._parts
        rows = np.atleast_2d(focus).astype(np.float32)
        return self._pooling([0 * scores if evenly else scores, values, rows])[0].reshape(
            *focus.shape[:-1], -1
        )


class Embedder:
    def __init__(self, folder: Path):
        self._folder = folder
        self._vision = compile_model(folder / "vision.xml")
        self._pooling = compile_model(folder / "pooling.xml")

    def see(self, image: np.ndarray) -> Patches:
        return Patches(
            self._pooling, self._vision([squeezed(image, NAMER.pixels)[None]]).to_tuple()
        )

    def names(
        self, names: Sequence[str], progress: Callable[[float], None] = lambda share: None
    ) -> np.ndarray:
        """A vector for each name. The text tower is loaded per call: it is 500 MB, seldom used."""
        tokens = text_tokens(
            Tokenizer.from_file(str(self._folder / "tokenizer.json")),
            map(NAMER.prompt.format, names),
        )
        return_freed_memory()
        table = np.load(self._folder / "words.npy", mmap_mode="r")
        tower, batches = compile_model(self._folder / "text.xml"), []
        for start in range(0, len(names), 8):
            progress(start / len(names))
            batches.append(tower([table[tokens[start : start + 8]].astype(np.float32)])[0])
        return np.concatenate(batches)

    def vocabulary(self, names: Sequence[str], progress: Callable[[float], None]) -> np.ndarray:
        """The same vectors as `names` gives, cached on disk because a thousand can take minutes."""
        key = hashlib.sha256("\n".join([NAMER.prompt, *names]).encode()).hexdigest()[:16]
        path = self._folder / f"vocabulary-{key}.npz"
        try:
            with np.load(path) as stored:  # a zip file, so damage fails its checksum
                return stored["vectors"]
        except Exception:  # absent or damaged, in any of numpy's and zipfile's ways
            np.savez(path, vectors=(vectors := self.names(names, progress)))
            return vectors
