"""Downloads pretrained models from the Hugging Face hub once, and then uses the local copy."""

import logging
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.errors import ModelUnavailable

Progress = Callable[[float], None]  # from 0 to 1


@dataclass(frozen=True)
class HubModel:
    name: str
    files: tuple[str, ...]  # the weights last
    megabytes: int

    def local(self) -> Path | None:
        """The model's folder, if all of it is on this machine."""
        if chosen := os.environ.get("HANDLENS_MODELS"):
            folder = Path(chosen, self.name)
            return folder if all((folder / file).is_file() for file in self.files) else None
        from huggingface_hub import try_to_load_from_cache

        paths = [try_to_load_from_cache(self.name, file) for file in self.files]
        if all(isinstance(path, str) for path in paths):
            return Path(str(paths[0])).parents[self.files[0].count("/")]
        return None

    def fetch(self, progress: Progress = lambda share: None, afresh: bool = False) -> Path:
        if not afresh and (folder := self.local()):
            return folder
        if chosen := os.environ.get("HANDLENS_MODELS"):
            raise ModelUnavailable(
                f"{Path(chosen, self.name)} must hold whole copies of: {', '.join(self.files)}."
            )
        from huggingface_hub import hf_hub_download
        from tqdm import tqdm

        total = self.megabytes * 1e6

        class Reporter(tqdm):
            def __init__(self, *_: Any, initial: int = 0, **__: Any):
                super().__init__(disable=True)
                self.done = initial

            def update(self, n: float | None = 1) -> None:
                self.done += int(n or 0)
                progress(min(self.done / total, 1))

        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        try:
            for file in self.files:
                path = hf_hub_download(
                    self.name, file, force_download=afresh, token=False, tqdm_class=Reporter
                )
        except Exception as error:  # the client passes on whatever its HTTP library raises
            raise ModelUnavailable(
                f"{self.name} ({self.megabytes} MB) could not be downloaded from huggingface.co."
                " Check the internet connection and the disk space, then try again."
            ) from error
        return Path(path).parents[file.count("/")]
