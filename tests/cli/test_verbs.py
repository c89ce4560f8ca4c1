import json
import wave
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from assistant.cli.main import main
from assistant.media import Video, read_photo
from tests.scene.printing import pdf


@pytest.fixture
def run(capsys, tmp_path, monkeypatch, stills, photos):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("assistant.cli.answers._photos", lambda *_, **__: photos)  # loaded once
    for name in ("empty", "point", "pinch"):
        Image.fromarray(stills[name]).save(f"{name}.jpg", quality=92)
    writer = cv2.VideoWriter("clip.mp4", cv2.VideoWriter.fourcc(*"mp4v"), 10, (1280, 720))
    for name in ["empty"] * 2 + ["pinch"] * 6:
        writer.write(np.ascontiguousarray(stills[name][..., ::-1]))
    writer.release()

    def run(*arguments):
        status = main(list(arguments))
        out, err = capsys.readouterr()
        return (
            status,
            list(map(json.loads, out.splitlines())) if "--json" in arguments else out,
            err,
        )

    return run


def test_recognize_prints_a_line_a_frame_in_order(run):
    status, (photo, *frames), _ = run("recognize", "--json", "./point.jpg", "clip.mp4")
    assert (status, photo["file"], photo["frame"], photo["gesture"], photo["zoom"]) == (
        0,
        "./point.jpg",
        0,
        "point",
        None,
    )
    (x0, y0, x1, y1), (x, y) = photo["hands"][0]["box"], photo["hands"][0]["index"]
    assert x0 < x < x1
    assert y0 < y < y1
    assert (x, y) == pytest.approx((272, 228), abs=20)
    assert [frame["time"] for frame in frames] == [n / 10 for n in range(8)]
    assert [frame["gesture"] for frame in frames] == ["none"] * 2 + ["other"] * 2 + ["pinch"] * 4
    assert frames[-1]["zoom"] == "hold"


@pytest.mark.parametrize("verb", ["recognize", "describe", "identify", "read"])
def test_bad_files_are_named_and_the_rest_carry_on(run, verb):
    Path("blank.jpg").touch()
    Path("notes.png").write_text("words")
    status, lines, errors = run(verb, "--json", "blank.jpg", "empty.jpg", "notes.png", "gone.jpg")
    assert (status, [line["file"] for line in lines]) == (1, ["empty.jpg"])
    assert [line.split(": ")[1] for line in errors.splitlines()] == [
        "blank.jpg",
        "notes.png",
        "gone.jpg",
    ]


def test_render_writes_copies_and_never_the_input(run):
    assert run("recognize", "--render", "out", "point.jpg", "clip.mp4")[0] == 0
    assert read_photo(Path("out/point-handlens.jpg")).shape == (720, 1280, 3)
    assert len(list(Video(Path("out/clip-handlens.mp4")))) == 8
    before = Path("point.jpg").read_bytes()
    assert "overwrite" in run("recognize", "--render", "./point.jpg", "point.jpg")[2]
    assert Path("point.jpg").read_bytes() == before


def test_identify_takes_a_pixel_or_a_table(run):
    _, (line,), _ = run("identify", "--json", "empty.jpg", "--at", "385,550", "--colour")
    assert set(line) == {"file", "name", "kinds", "text"}
    assert "tableware" in line["kinds"]
    assert line["text"].endswith("Blue.")
    Path("points.csv").write_text(
        "file,x,y\nempty.jpg,975,510\nempty.jpg,5000,1\nempty.jpg,385,550\n"
    )
    status, lines, errors = run("identify", "--json", "--points", "points.csv")
    assert (status, "fruit" in lines[0]["kinds"], lines[1]["name"]) == (1, True, line["name"])
    assert "empty.jpg: 5000,1 is outside" in errors


def test_people_get_plain_lines(run):
    assert run("recognize", "point.jpg")[1] == "point.jpg: Point\n"
    assert "clock" in run("describe", "empty.jpg")[1]
    assert "Back at five." in run("read", "empty.jpg")[1]


def test_a_file_of_several_pages_is_one_object_and_is_asked_page_by_page(run):
    Path("bill.pdf").write_bytes(pdf([(60, 700, "Your bill")], [(60, 700, "Amount due £9.10")]))
    (record,) = run("read", "--json", "bill.pdf")[1]
    assert record == {"file": "bill.pdf", "text": "Your bill\n\fAmount due £9.10", "warning": None}
    (record,) = run("describe", "--json", "--ask", "How much do I owe?", "bill.pdf")[1]
    assert record["text"] == "Page 2 of 2. The print says: Amount due £9.10."


def test_say_gives_the_words_and_writes_the_sound(run):
    status, records, _ = run("say", "--json", "-£3.50", "<12", "--out", "words.wav")
    assert (status, records) == (
        0,
        [
            {"text": "-£3.50", "spoken": "minus three pounds fifty"},
            {"text": "<12", "spoken": "under twelve"},
        ],
    )
    with wave.open("words.wav") as sound:
        assert 1.5 < sound.getnframes() / sound.getframerate() < 6
    assert "must end in .wav" in run("say", "Hello", "--out", "empty.jpg")[2]
    assert read_photo(Path("empty.jpg")).size
