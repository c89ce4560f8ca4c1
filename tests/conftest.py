import os

import pytest
from hypothesis import settings

from assistant.hands.model import HandModel
from assistant.media import Video
from assistant.scene.photos import Photos
from assistant.scene.scene import Scene
from tests.support import SAMPLE

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"{report.longrepr[2]} (with --no-skips)"
    return report


@pytest.fixture(scope="session", autouse=True)
def never_the_users_own_folder(tmp_path_factory):
    os.environ["HANDLENS_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HANDLENS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("HANDLENS_DATA"):
        pytest.skip("HANDLENS_DATA is not set")


@pytest.fixture(scope="session")
def model():
    return HandModel()


@pytest.fixture(scope="session")
def stills():
    """Frames of the bundled sample."""
    times = {0: "empty", 4.0: "point", 10.3: "loupe", 19.0: "pinch", 21.0: "drag"}
    return {
        times[round(time, 2)]: frame for time, frame in Video(SAMPLE) if round(time, 2) in times
    }


@pytest.fixture(scope="session")
def scene():
    return Scene()


@pytest.fixture(scope="session")
def photos(scene):
    return Photos(scene)


@pytest.fixture(scope="session")
def studio(data):
    from assistant.lab.synthetic.studio import Studio

    return Studio()
