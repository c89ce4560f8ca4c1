"""The data that every experiment shares, read once."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

from assistant.hands.types import Gesture
from assistant.lab.data.pictures import flickr_captions
from assistant.lab.papers.frames import Frame, Split, paper_split, real_frames, rendered_frame
from assistant.lab.training.run import TrainingRun
from assistant.media import read_photo, shrink

Captioned = list[tuple[Frame, list[str]]]


@dataclass
class Corpus:
    run: TrainingRun  # the default model's run, whose labelled photos and renders are reused

    @cached_property
    def real(self) -> Split:
        split = paper_split(real_frames(self.run.real, chain(*self.run.photos.values())))
        # Flickr8k's dev photos give the test its examples of the class none.
        split.test.extend(frame for frame, _ in self.dev_captions[::4])
        return split

    @cached_property
    def renders(self) -> list[Frame]:
        return [rendered_frame(example) for example in self.run.examples[len(self.run.real) :]]

    @cached_property
    def captions(self) -> Captioned:
        return self._flickr("train")

    @cached_property
    def dev_captions(self) -> Captioned:
        return self._flickr("dev")

    @cached_property
    def scenes(self) -> list[Frame]:
        """Photos with no gesture. Rooms are repeated, as they are few and the app's usual place."""
        rooms = [frame for frame in self.real.train if frame.gesture is Gesture.NONE]
        return [frame for frame, _ in self.captions] + 6 * rooms

    def _flickr(self, split: str) -> Captioned:
        def frame(path: Path) -> Frame:
            return Frame.of("flickr", shrink(read_photo(path), 320), Gesture.NONE)

        found = list(flickr_captions(split).items())[:: self.run.stride]
        return [(frame(path), captions) for path, captions in found]
