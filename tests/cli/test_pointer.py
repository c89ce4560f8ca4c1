"""`handlens pointer` against a real X server, with a rendered hand as its camera."""

import os
import shutil
import subprocess
import sys

import cv2
import pytest

from tests.support import pointer_frames


@pytest.fixture
def display():
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1000x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def test_it_moves_and_clicks_the_real_cursor(display, studio, tmp_path):
    from Xlib import X
    from Xlib.display import Display

    writer = cv2.VideoWriter(
        str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 30, (640, 480)
    )
    for frame in pointer_frames(studio):
        writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
    writer.release()
    screen = Display(display)
    screen.screen().root.change_attributes(event_mask=X.ButtonPressMask)
    screen.sync()
    command = [sys.executable, "-m", "assistant.cli.main", "pointer", "--away", "--camera"]
    printed = subprocess.check_output(
        [*command, tmp_path / "a.avi"], env=os.environ | {"DISPLAY": display}, text=True
    )
    news = [line.removeprefix("Pointer: ") for line in printed.splitlines()[2:]]
    assert news == ["on", "left click", "right click", "off"]
    presses = [screen.next_event() for _ in range(screen.pending_events())]
    assert [press.detail for press in presses] == [X.Button1, X.Button3]
    assert all(press.root_x > 700 for press in presses)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a desktop")
def test_with_no_desktop_it_says_so():
    command = [sys.executable, "-m", "assistant.cli.main", "pointer"]
    run = subprocess.run(command, env=os.environ | {"DISPLAY": ""}, capture_output=True, text=True)
    assert run.returncode == 1 and "Traceback" not in run.stderr and "X11" in run.stderr
