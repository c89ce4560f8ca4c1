import json

import numpy as np
from PIL import Image

from assistant.cli.main import main
from assistant.profile import load_profile
from tests.scene.codes.drawing import BEANS, drawn


def test_scan_names_a_code_and_goes_on_past_a_bad_file(home, tmp_path, capsys):
    tin, bad = str(tmp_path / "tin.png"), tmp_path / "bad.png"
    Image.fromarray(drawn(angle=40)).save(tin)
    bad.write_text("no picture")
    assert main(["scan", tin, "--name", "Beans", "--profile", "Kitchen"]) == 0
    capsys.readouterr()
    assert main(["scan", str(bad), tin, "--profile", "kitchen", "--json"]) == 1
    assert json.loads(capsys.readouterr().out) == {
        "file": tin,
        "codes": [{"format": "EAN-13", "value": BEANS}],
        "text": "You named this code: Beans.",
    }


def test_a_name_is_refused_for_two_codes(home, tmp_path, capsys):
    both = np.hstack([drawn(), drawn("Coat", "QRCode", scale=6)])
    Image.fromarray(both).save(file := str(tmp_path / "both.png"))
    assert main(["scan", file, "--name", "Beans"]) == 1
    assert "I see 2" in capsys.readouterr().err and not load_profile("default").codes


def test_labels_never_overwrite_a_file(tmp_path):
    sheet = tmp_path / "labels.pdf"
    assert main(["labels", str(sheet)]) == 0
    first = sheet.read_bytes()
    assert main(["labels", str(sheet)]) == 1
    assert sheet.read_bytes() == first and first.startswith(b"%PDF")
