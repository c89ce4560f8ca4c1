"""`make data`: fetches the public sets at their pinned commits."""

import subprocess
import sys
import tempfile
from pathlib import Path

from assistant.errors import HandlensError
from assistant.lab.data.sources import SOURCES, Source
from assistant.paths import data_folder


def download(source: Source, root: Path, host: str = "https://github.com") -> None:
    target = root / source.repository
    if target.is_dir():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    # The clone is moved into place only when whole, so an interrupted download is done again.
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        clone = Path(scratch, "clone")
        address = f"{host}/{source.repository}"
        patterns = ["/LICENSE*", *(f"/{path}" for path in source.paths)]
        try:
            _git("clone", "--progress", "--filter=blob:none", "--no-checkout", address, clone)
            _git("-C", clone, "sparse-checkout", "set", "--no-cone", *patterns)
            _git("-C", clone, "checkout", "--progress", "--detach", source.commit)
        except (OSError, subprocess.CalledProcessError) as error:
            raise HandlensError(
                f"{source.repository} could not be fetched at {source.commit}. Check that git is"
                " installed and that you are online, then run this again."
            ) from error
        clone.rename(target)


def _git(*arguments: str | Path) -> None:
    subprocess.run(["git", *arguments], check=True, stdin=subprocess.DEVNULL)


def main() -> int:
    failed = False
    for number, source in enumerate(SOURCES, 1):
        print(
            f"[{number}/{len(SOURCES)}] {source.repository} (licence: {source.licence})", flush=True
        )
        try:
            download(source, data_folder())
        except HandlensError as error:
            print(error, file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
