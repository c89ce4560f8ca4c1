import numpy as np

from assistant.events import Transcript
from assistant.findings import Page
from assistant.interaction import commands as do
from assistant.lab.synthetic import pages
from assistant.lab.synthetic.pages import PagePose
from assistant.scene.print.read import ReadJob
from assistant.scene.print.turning import LabelSide, LabelSideJob
from assistant.speech.wording import worded
from tests.scene.print.test_unrolling import window
from tests.support import User, default_answer

ROWS = ["Shake well before use. Keep in a cool place.", "Made in Leeds today. Best within 14 days."]
LABEL = pages.typed([(9, 30 + 50 * row, ROWS[row % 2] * 2) for row in range(4)], (1200, 260), 30)
TABLE = pages.table_top((640, 480), np.random.default_rng(0))


class Turner(User):
    """The tin is drawn, and a stand-in reads the 24 letters of each row that face the camera."""

    def __init__(self):
        super().__init__(fps=10, thinking=0.2, aiming_help=True)
        self.answer, self._starts = self._read, []
        self.turn(0, 0, 0.3).press(do.Read())

    def turn(self, start, end, seconds):
        for letters in np.linspace(start, end, round(10 * seconds)):
            self.view = pages.on_tin(LABEL, letters / 80, TABLE)
            self._starts.append(round(letters))
            self.do(0.1)
        return self

    def _read(self, job):
        if isinstance(job, LabelSideJob):
            return worded(LabelSide(window(ROWS, self._starts[job.frame], 24)))
        if isinstance(job, ReadJob):
            return worded(Page(("First side.",), ("First side.",)))
        return default_answer(job)


def test_only_what_is_new_is_said_as_a_tin_turns_and_turns_back():
    user = Turner().turn(0, 27, 1.5).turn(27, 27, 2).turn(27, 10, 1).turn(10, 10, 8.5)
    assert [each for each in user.said if each != "end_of_text"] == [
        "First side.",
        "keep_turning",
        "Keep in a cool place.",
        "Best within 14 days.",
    ]
    assert user.said[-1] == "end_of_text"
    assert user.of(Transcript)[-1].text.endswith(ROWS[1][5:])


def test_quiet_ends_it():
    user = Turner().turn(0, 12, 0.8).press(do.Stop())
    before = len(user.said), len(user.asked(LabelSideJob))
    user.turn(12, 27, 1).turn(27, 27, 1)
    assert (len(user.said), len(user.asked(LabelSideJob))) == before


def test_a_tin_that_only_sways_is_read_once():
    assert not Turner().turn(0, 2, 0.5).turn(2, -2, 0.5).asked(LabelSideJob)


def test_a_page_that_is_moved_aside_is_not_taken_for_a_tin():
    user, (letter, _) = User(fps=10), pages.letter(np.random.default_rng(0))
    user.view = pages.on_table(letter, PagePose(), TABLE)
    user.do(0.2).press(do.Read())
    for x in np.linspace(0, 0.3, 12):
        user.view = pages.on_table(letter, PagePose(x), TABLE)
        user.do(0.1)
    assert not user.asked(LabelSideJob)
