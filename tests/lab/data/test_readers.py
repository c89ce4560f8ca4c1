import subprocess

import pytest
from PIL import Image

from assistant.errors import BadInput, HandlensError
from assistant.lab.data.download import download
from assistant.lab.data.formats import read_own
from assistant.lab.data.hands import evaluation_photos, training_photos, training_skeletons
from assistant.lab.data.sources import Source

VOC = """<annotation><size><width>40</width><height>20</height></size><object><name>Point</name>
<bndbox><xmin>10</xmin><ymin>5</ymin><xmax>30</xmax><ymax>15</ymax></bndbox></object></annotation>"""
BOX = (0.25, 0.25, 0.75, 0.75)


def lay_out(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if text is None:
            Image.new("RGB", (40, 20)).save(folder / name)
        else:
            (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize(
    ("files", "box"),
    [
        ({"Point/a.JPG": None, "Point/._a.JPG": "junk"}, None),
        (
            {
                "data.yaml": "names: [other, point]",
                "images/a.jpg": None,
                "labels/a.txt": "1 .5 .5 .5 .5\r\n\r\n",
            },
            BOX,
        ),
        ({"classes.txt": "other\npoint\n", "a.png": None, "a.txt": "1 .5 .5 .5 .5"}, BOX),
        ({"JPEGImages/a.jpg": None, "Annotations/a.xml": VOC}, BOX),
    ],
)
def test_a_students_own_layouts(tmp_path, files, box):
    assert [(photo.gesture, photo.box) for photo in read_own(lay_out(tmp_path, files))] == [
        ("point", box)
    ]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"piont/a.jpg": None}, "rename the class 'piont'"),
        ({"classes.txt": "point", "a.jpg": None, "a.txt": "3 .5 .5 .5 .5"}, "line 1"),
        ({"a.jpg": None, "a.xml": "<annotation"}, "not VOC"),
        ({}, "no labelled photos"),
    ],
)
def test_mistakes_in_them_are_named(tmp_path, files, cause):
    with pytest.raises(BadInput, match=cause):
        read_own(lay_out(tmp_path, files))


def test_a_download_takes_only_its_paths_at_the_pinned_commit(tmp_path):
    origin = lay_out(
        tmp_path / "host/me/set", {"kept/a.txt": "old", "large/b.txt": "", "LICENSE": "MIT"}
    )

    def git(*arguments):
        author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(
            ["git", "-C", origin, *author, *arguments], text=True
        ).strip()

    git("init")
    git("add", ".")
    git("commit", "-m", "First")
    pinned = git("rev-parse", "--short=12", "HEAD")
    lay_out(origin, {"kept/a.txt": "new"})
    git("commit", "-am", "Second")
    host, target = (tmp_path / "host").as_uri(), tmp_path / "data/me/set"

    with pytest.raises(HandlensError, match="me/set"):
        download(Source("me/set", "0" * 12, "MIT", ("kept",)), tmp_path / "data", host)
    assert not target.exists()
    download(Source("me/set", pinned, "MIT", ("kept",)), tmp_path / "data", host)
    assert (target / "kept/a.txt").read_text() == "old"
    assert {path.name for path in target.iterdir()} == {".git", "kept", "LICENSE"}


def test_the_public_sets_cover_each_gesture_and_keep_evaluation_apart(data):
    training = [photo for photos in training_photos().values() for photo in photos]
    evaluation = [photo for photos in evaluation_photos().values() for photo in photos]
    assert (
        len({photo.gesture for photo in training})
        == len({photo.gesture for photo in evaluation})
        == 6
    )
    assert not {photo.path for photo in training} & {photo.path for photo in evaluation}
    assert all(
        hand.landmarks.shape == (21, 2) for hands in training_skeletons().values() for hand in hands
    )
