"""Sets up a virtual environment if need be, and runs in it. It needs nothing but Python.

python launch.py [ARGUMENTS]         the app, or any handlens command
python launch.py test [ARGUMENTS]    the tests
python launch.py install             only sets up; add dev for the development packages
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# On Linux, PyPI's torch brings gigabytes of CUDA. For a GPU, set TORCH_INDEX to nothing.
TORCH_INDEX = os.environ.get("TORCH_INDEX", "https://download.pytorch.org/whl/cpu")
FIRST = {
    ".venv": ["torch==2.13.0"],
    # pynput would bring evdev, which needs a compiler and is of no use under X11.
    ".venv-dev": ["torch==2.14.1", "torchvision==0.29.1", "pynput==1.8.2"],
}


def python_of(name: str) -> Path:
    folder = ROOT / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = (ROOT / "pyproject.toml").read_bytes() + repr((FIRST[name], ROOT)).encode()
    stamp = folder / "installed"
    if not (python.exists() and stamp.exists() and stamp.read_bytes() == wanted):
        print(f"Setting up {name}. This happens once, and takes a few minutes.", flush=True)
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        install = [str(python), "-m", "pip", "install", "--disable-pip-version-check"]
        index = ["--extra-index-url", TORCH_INDEX, "--retries", "1"] if TORCH_INDEX else []
        subprocess.run([*install, *index, "--no-deps", *FIRST[name]], check=True)
        project = ".[dev]" if name == ".venv-dev" else "."
        subprocess.run([*install, "--editable", project], check=True, cwd=ROOT)
        stamp.write_bytes(wanted)
    return python


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["install"]:
        python_of(".venv-dev" if "dev" in arguments else ".venv")
        return 0
    if arguments[:1] == ["test"]:
        return subprocess.call([python_of(".venv-dev"), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    return subprocess.call([python_of(".venv"), "-P", "-m", "assistant.cli.main", *arguments])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is what an old Python meets)
        sys.exit("handlens needs Python 3.11 or later. With make: make PYTHON=python3.11")
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed: see above. Check the internet and the disk, then try again.")
    except KeyboardInterrupt:
        sys.exit(130)
