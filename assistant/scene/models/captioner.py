"""Vision-language models that put a picture into words."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import cv2
import numpy as np
from tokenizers import Tokenizer

from assistant.errors import ModelUnavailable
from assistant.media import shrink
from assistant.runtime import compile_model
from assistant.specs import CAPTIONER

Check = Callable[[], None]  # raises to cancel the work
YES_OR_NO, YES_AND_NO = "{} Answer yes or no.", (" Yes", " No")
# After a word, a full stop ends the sentence at once. After a digit it may be a decimal point.
_SENTENCE_END = re.compile(r"\.\s|[a-z]{3}\.$")


@dataclass(frozen=True)
class Prompt:
    question: str
    opening: str = ""  # the answer is begun with this, which keeps a small model on the subject
    sentences: int = 1
    tokens: int = 36
    # Log-odds added to a full stop. The tail of a sentence is where the model invents most.
    brevity: float = 0.0
    shunned: tuple[str, ...] = ()  # words that it may not write


class Written(NamedTuple):
    text: str
    finished: bool  # the model ended it before the token limit did
    sureness: float  # the probability of its least likely word


class Captioner(Protocol):
    def __call__(self, image: np.ndarray, prompt: Prompt, check: Check) -> Written: ...

    def yes_log_odds(self, image: np.ndarray, question: str, check: Check) -> float:
        """The log-odds of yes against no. Left to answer in words, it says yes far too often."""


class SmolCaptioner:
    """SmolVLM in int8, on one tile, decoding greedily."""

    def __init__(self, folder: Path):
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._words = np.load(folder / "words.npy", mmap_mode="r")
        self._vision = compile_model(folder / "vision.xml")
        decoder = compile_model(folder / "decoder.xml")
        self._decoder = decoder.create_infer_request()
        heads, _, width = decoder.inputs[-1].get_partial_shape().get_min_shape()
        self._no_past = np.zeros((len(decoder.inputs) - 3, heads, 0, width), np.float32)
        self._end, self._full_stop, self._yes, self._no = map(
            self._first_token, ("<end_of_utterance>", ".", *YES_AND_NO)
        )
        # The last picture and the decoder's cache for it, as one picture gets several questions.
        self._seen: tuple[np.ndarray, np.ndarray] | None = None

    def __call__(self, image: np.ndarray, prompt: Prompt, check: Check) -> Written:
        logits, past = self._begin(image, prompt, check)
        tokens: list[int] = []
        sureness = 1.0
        shunned = [self._first_token(f" {word}") for word in prompt.shunned]
        while True:
            logits[shunned] = -np.inf
            logits[self._full_stop] += prompt.brevity if len(tokens) >= 4 else 0
            tokens.append(token := int(logits.argmax()))
            text = prompt.opening + self._tokenizer.decode(tokens)
            if token == self._end:
                return Written(text, True, sureness)
            if len(_SENTENCE_END.findall(text)) >= prompt.sentences:
                return Written(text[: text.rindex(".") + 1], True, sureness)
            sureness = min(sureness, float(1 / np.exp(logits - logits[token]).sum()))
            if len(tokens) >= prompt.tokens:
                return Written(text, False, sureness)
            check()
            logits, past = self._step(self._words[[token]].astype(np.float32), past)

    def yes_log_odds(self, image: np.ndarray, question: str, check: Check) -> float:
        logits, _ = self._begin(image, Prompt(YES_OR_NO.format(question)), check)
        return float(logits[self._yes] - logits[self._no])

    def _begin(
        self, image: np.ndarray, prompt: Prompt, check: Check
    ) -> tuple[np.ndarray, np.ndarray]:
        question = prompt.question.replace("<", " ")  # typed text must not become a control token
        asked = self._embed(
            f"<fake_token_around_image>{question}<end_of_utterance>\nAssistant:{prompt.opening}"
        )
        square = _square(image)
        check()
        if self._seen and np.array_equal(self._seen[0], square):
            return self._step(asked, self._seen[1])
        before = self._embed("<|im_start|>User:<fake_token_around_image><global-img>")
        shown = np.concatenate([before, self._vision([square[None]])[0][0]])
        check()
        logits, past = self._step(np.concatenate([shown, asked]), self._no_past)
        self._seen = square, np.ascontiguousarray(past[:, :, : len(shown)])
        return logits, past

    def _step(self, x: np.ndarray, past: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The logits of the next token, and the keys and values so far."""
        known = past.shape[2]
        places = np.arange(known, known + len(x), dtype=np.float32)
        mask = np.triu(np.full((len(x), known + len(x)), -1e9, np.float32), known + 1)
        logits, new = self._decoder.infer(
            [x, places, mask, *past], share_inputs=True, share_outputs=True
        ).to_tuple()
        return logits[0], np.concatenate([past, new], 2)

    def _first_token(self, text: str) -> int:
        return self._tokenizer.encode(text, add_special_tokens=False).ids[0]

    def _embed(self, text: str) -> np.ndarray:
        return self._words[self._tokenizer.encode(text, add_special_tokens=False).ids].astype(
            np.float32
        )


class TransformersCaptioner:
    """Runs any image-text-to-text model with a chat template, unconverted, by name or folder."""

    def __init__(self, name: str):
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        self._torch = torch
        # transformers 5.17 wrongly marks SmolVLM's Pillow processor as needing torchvision.
        from transformers.models.idefics3.image_processing_pil_idefics3 import (
            Idefics3ImageProcessorPil,
        )

        transformers.models.idefics3.Idefics3ImageProcessorPil = Idefics3ImageProcessorPil  # type: ignore[misc]

        def load(**options: bool) -> tuple[Any, Any]:
            model = transformers.AutoModelForImageTextToText.from_pretrained(
                name, dtype=torch.float32, use_safetensors=True, **options
            )
            return model, transformers.AutoProcessor.from_pretrained(name, **options)

        try:
            try:
                self._model, self._processor = load(local_files_only=True)
            except (OSError, ValueError):
                self._model, self._processor = load()
        except (OSError, ValueError, ImportError) as error:
            raise ModelUnavailable(f"The captioner {name} could not be loaded: {error}") from error
        self._processor.image_processor.do_image_splitting = False

    def __call__(self, image: np.ndarray, prompt: Prompt, check: Check) -> Written:
        tokens, logits = self._generate(image, prompt, check)
        text = prompt.opening + self._processor.decode(tokens, skip_special_tokens=True)
        return Written(text, len(tokens) < prompt.tokens, float(logits.softmax(1).amax(1).min()))

    def yes_log_odds(self, image: np.ndarray, question: str, check: Check) -> float:
        _, logits = self._generate(image, Prompt(YES_OR_NO.format(question), tokens=1), check)

        def logit(word: str) -> float:
            # Whether an answer begins with a space depends on the model's chat template.
            forms = self._processor.tokenizer([word, word.strip()], add_special_tokens=False)
            return max(float(logits[0, tokens[0]]) for tokens in forms["input_ids"])

        yes, no = map(logit, YES_AND_NO)
        return yes - no

    def _generate(self, image: np.ndarray, prompt: Prompt, check: Check) -> tuple[Any, Any]:
        """The new tokens, and the logits from which each was chosen."""
        content = [{"type": "image"}, {"type": "text", "text": prompt.question.replace("<", " ")}]
        chat = self._processor.apply_chat_template(
            [{"role": "user", "content": content}], add_generation_prompt=True
        )
        inputs = self._processor(
            text=chat + prompt.opening, images=[shrink(image, 2048)], return_tensors="pt"
        )

        shunned = [
            self._processor.tokenizer.encode(f" {word}", add_special_tokens=False)
            for word in prompt.shunned
        ]

        def go_on(tokens: Any, scores: Any) -> Any:
            check()
            return scores

        with self._torch.inference_mode():
            output = self._model.generate(
                **inputs,
                max_new_tokens=prompt.tokens,
                do_sample=False,
                logits_processor=[go_on],
                bad_words_ids=shunned or None,
                output_logits=True,
                return_dict_in_generate=True,
            )
        return output.sequences[0, inputs["input_ids"].shape[1] :], self._torch.cat(output.logits)


def _square(image: np.ndarray) -> np.ndarray:
    return cv2.resize(
        shrink(image, 3 * CAPTIONER.pixels // 2),
        (CAPTIONER.pixels, CAPTIONER.pixels),
        interpolation=cv2.INTER_CUBIC,
    )
