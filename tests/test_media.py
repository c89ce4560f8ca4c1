import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from assistant.errors import BadInput
from assistant.media import Video, decode_frame, is_video, read_photo, shrink
from tests.support import room


def test_exif_rotation_is_undone(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(room())).save(
        tmp_path / "é 1.JPG", exif=exif, quality=95, subsampling=0
    )
    assert np.abs(read_photo(tmp_path / "é 1.JPG").astype(int) - room()).mean() < 2


@pytest.mark.parametrize(
    ("mode", "suffix"), [("RGBA", "png"), ("P", "png"), ("CMYK", "tiff"), ("RGB", "webp")]
)
def test_colour_modes_give_the_same_picture(tmp_path, mode, suffix):
    path = tmp_path / f"photo.{suffix}"
    Image.fromarray(room()).convert(mode, palette=Image.Palette.ADAPTIVE).save(path, lossless=True)
    assert np.abs(read_photo(path).astype(int) - room()).mean() < 2


def test_sixteen_bits_are_scaled_and_transparency_is_white(tmp_path):
    Image.fromarray(np.full((20, 20), 0x8000, np.uint16)).save(tmp_path / "deep.png")
    Image.new("RGBA", (20, 20)).save(tmp_path / "clear.png")
    assert (read_photo(tmp_path / "deep.png") == 128).all()
    assert (read_photo(tmp_path / "clear.png") == 255).all()


def test_an_oversized_photo_is_refused_by_name(tmp_path):
    Image.new("1", (12000, 11000)).save(tmp_path / "huge.png")
    with pytest.raises(BadInput, match=r"huge\.png: 12000x11000 is over the limit"):
        read_photo(tmp_path / "huge.png")


@pytest.mark.parametrize("name", ["bad.jpg", "bad.mp4"])
@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (b"words", "can be read"), (None, "no such")]
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput, match=f"{name}.*{cause}"):
        (Video if name.endswith("mp4") else read_photo)(tmp_path / name)


@given(st.integers(0, 3000))
def test_a_cut_short_frame_is_refused(length):
    Image.fromarray(room()).save(buffer := io.BytesIO(), "JPEG")
    with pytest.raises(BadInput, match="Frame 7"):
        decode_frame(buffer.getvalue()[:length], "Frame 7")


@given(st.integers(16, 3000), st.integers(16, 3000), st.sampled_from([80, 640]))
def test_shrinking_keeps_the_shape(height, width, longest):
    small = shrink(np.zeros((height, width, 3), np.uint8), longest)
    scale = min(longest / max(height, width), 1)
    assert small.shape == pytest.approx((height * scale, width * scale, 3), abs=1)


@pytest.mark.parametrize("name", ["portrait.mov", "variable-rate.mp4", "photo.heic"])
def test_a_phones_files_give_the_clean_picture(name, stills):
    """Each is cut from the sample, while it points at the clock."""
    path = Path(__file__).with_name("files") / name
    times, frames = zip(*(Video(path) if is_video(path) else [(0, read_photo(path))]), strict=True)
    assert np.abs(frames[-1].astype(int) - shrink(stills["point"], 320)).mean() < 5
    assert times[-1] == pytest.approx(0.67 * is_video(path), abs=0.02)
