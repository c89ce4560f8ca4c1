"""What to say about the models as they download, load or fail."""

from ui.live.services import PARTS, ModelStatus

_FAILURES = {part: f"{part}_failed" for part in PARTS} | {"segmenter": "namer_failed"}


class ModelNews:
    def __init__(self) -> None:
        self._last = "ready"

    def phrase(self, models: ModelStatus) -> str | None:
        """The phrase to say about this status, or None when there is nothing new."""
        if models.stage == "loading":
            return None
        news = _failure(models) if models.stage == "failed" else models.stage
        quarter = min(models.percent // 25 * 25, 75)
        if news == "downloading" and quarter and self._last.startswith(("down", "progress")):
            news = f"progress_{quarter}"
        last, self._last = self._last, news
        return None if news == last else news


def why_unanswerable(models: ModelStatus, needed: tuple[str, ...]) -> str | None:
    """The phrase for why a job that needs these models cannot be run now, if it cannot."""
    if broken := [part for part in needed if part in models.broken]:
        return _FAILURES[broken[0]]
    return "not_ready" if needed and models.stage in ("downloading", "preparing") else None


def _failure(models: ModelStatus) -> str:
    return _FAILURES[models.broken[0]] if len(models.broken) == 1 else "models_failed"
