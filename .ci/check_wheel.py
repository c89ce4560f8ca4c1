"""Runs every verb and the app from an installed wheel."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.request import urlopen

from PIL import Image

import ui
from assistant.media import Video

HANDLENS = str(Path(sys.executable).with_name("handlens"))
SAMPLE = Path(ui.__file__).with_name("static") / "sample.webm"


def run(*arguments: str) -> list[dict]:
    return list(
        map(json.loads, subprocess.check_output([HANDLENS, *arguments, "--json"]).splitlines())
    )


assert "site-packages" in SAMPLE.parts
assert not find_spec("assistant.lab") and not find_spec("assistant.training")
gestures = {line["gesture"] for line in run("recognize", str(SAMPLE))}
assert gestures >= {"point", "loupe", "pinch", "drag"}, gestures

Image.fromarray(next(iter(Video(SAMPLE)))[1]).save("scene.png")
assert "clock" in run("describe", "scene.png")[0]["text"]
assert "apple" in run("identify", "scene.png", "--at", "975,510")[0]["name"]
assert "Back at five" in run("read", "scene.png")[0]["text"]
subprocess.run([HANDLENS, "labels", "labels.pdf"], check=True)
assert len(run("scan", "labels.pdf")[0]["codes"]) == 30
assert run("say", "<12")[0]["spoken"] == "under twelve"

Path("plan.yaml").write_bytes(subprocess.check_output([HANDLENS, "study", "example"]))
report = subprocess.check_output([HANDLENS, "study", "simulate", "plan.yaml"], text=True)
assert "Simulated" in Path(report.strip()).read_text(encoding="utf-8")
assert run("profile", "list") == []
paper = subprocess.run(
    [HANDLENS, "recognize", "--model", "paper", "scene.png"], capture_output=True
)
assert b"non-commercial" in paper.stderr

with subprocess.Popen(
    [HANDLENS, "--no-browser", "--port", "0"], stdout=subprocess.PIPE, text=True
) as app:
    try:
        address = app.stdout.readline().split()[4]
        for path in ("/", "/study", "/handlens/live/main.js", "/handlens/phrases/frozen.mp3"):
            assert urlopen(address + path).read()
    finally:
        app.terminate()
print("The wheel works.")
