"""What to say about the models as they download, load or fail."""

from ui.services import Models


class ModelNews:
    def __init__(self) -> None:
        self._last = "ready"

    def phrase(self, models: Models) -> str | None:
        """None when there is nothing new."""
        if models.stage == "loading":
            return None
        news = _failure(models) if models.stage == "failed" else models.stage
        quarter = min(models.percent // 25 * 25, 75)
        if news == "downloading" and quarter and self._last.startswith(("down", "progress")):
            news = f"progress_{quarter}"
        last, self._last = self._last, news
        return None if news == last else news


def excuse(models: Models, needed: str | None) -> str | None:
    """The phrase for why a job that needs this model cannot be run now, if it cannot."""
    if needed in models.broken:
        return f"{needed}_failed"
    return "not_ready" if needed and models.stage in ("downloading", "preparing") else None


def _failure(models: Models) -> str:
    return f"{models.broken[0]}_failed" if len(models.broken) == 1 else "models_failed"
