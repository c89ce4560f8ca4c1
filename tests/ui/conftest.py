import pytest

from assistant.lab.drivers.browser import chromium, running_app, write_camera
from assistant.media import Video
from tests.support import SAMPLE


@pytest.fixture(scope="session")
def has_chromium():
    if not chromium():
        pytest.skip("Chromium is not installed")


@pytest.fixture(scope="session")
def app():
    with running_app() as (address, _):
        yield address


@pytest.fixture(scope="session")
def camera(has_chromium, tmp_path_factory):
    return write_camera(
        (frame for _, frame in Video(SAMPLE)), tmp_path_factory.mktemp("camera") / "sample.mjpeg"
    )


@pytest.fixture(scope="session")
def still_camera(has_chromium, tmp_path_factory, stills):
    return write_camera([stills["empty"]] * 10, tmp_path_factory.mktemp("camera") / "still.mjpeg")
