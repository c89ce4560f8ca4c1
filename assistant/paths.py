"""Where things are kept."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

from assistant.errors import HandlensError

_PACKAGE = Path(__file__).parent
# The wheel holds the exports inside the package; a clone holds them beside it.
EXPORTS = _PACKAGE / "exports" if (_PACKAGE / "exports").is_dir() else _PACKAGE.parent / "exports"
PAPER = EXPORTS / "paper"


def cache_folder() -> Path:
    return Path(os.environ.get("HANDLENS_CACHE") or user_cache_path("handlens"))


def home_folder() -> Path:
    """The folder for what belongs to the user: the phone's link, profiles and studies."""
    return Path(os.environ.get("HANDLENS_HOME") or user_data_path("handlens"))


def data_folder() -> Path:
    return Path(os.environ.get("HANDLENS_DATA") or "data")


def write_private(path: Path, content: bytes) -> None:
    """Writes the file whole or not at all, and lets only this user read it."""
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as folder:
            partial = Path(folder, path.name)
            partial.touch(0o600)
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    except OSError as error:
        raise HandlensError(f"{path} could not be written: {error.strerror}.") from error


def kept_secret(path: Path, afresh: bool = False) -> str:
    if afresh or not path.exists() or len(path.read_text().strip()) < 20:
        write_private(path, secrets.token_hex(16).encode())
    return path.read_text().strip()
