import cv2
import numpy as np

from assistant.lab.synthetic import pages
from assistant.lab.synthetic.pages import PagePose
from assistant.scene.jobs import EarlierPrint
from assistant.scene.print.flattening import flat_sheet
from assistant.scene.print.line import Line
from assistant.scene.print.read import ReadJob
from assistant.scene.print.sheet import find_sheet

ROWS = [f"Room {number} is open today" for number in range(21, 29)]
NOTE = pages.typed([(30, 25 + 45 * n, row) for n, row in enumerate(ROWS)], (340, 410), 24)
POSE = PagePose(0.15, 0, 0.75, 12, (0.2, -0.3))
PHOTO = pages.on_table(NOTE, POSE, pages.table_top((720, 540), np.random.default_rng(0)))


def test_the_corners_of_a_sheet_are_found():
    found = find_sheet(PHOTO).outline * (720, 540)
    misses = np.linalg.norm(found[:, None] - POSE.corners((340, 410), (720, 540)), axis=2)
    assert misses.min(0).max() < 10


def test_a_slanted_sheet_is_read_flat_and_its_doubts_can_still_be_settled(scene):
    assert " ".join(scene.run(ReadJob(), PHOTO).text.split()) == " ".join(ROWS)
    flat = flat_sheet(scene.evidence(ReadJob(), PHOTO))
    assert all(abs(line.corners[1, 1] - line.corners[0, 1]) < 8 for line in flat.print.page)
    first = flat.to_picture(flat.print.page)[0]
    doubted = Line(first.letters, first.corners, (0.8,) * len(first.letters))
    assert scene.run(ReadJob(earlier=EarlierPrint((doubted,), (0, 0))), PHOTO).text == first.text


def test_print_beside_the_sheet_is_never_cut_away(scene):
    photo = cv2.putText(PHOTO.copy(), "Urgent", (10, 60), 0, 1.2, (255, 255, 255), 2)
    assert find_sheet(photo).is_whole
    assert flat_sheet(scene.evidence(ReadJob(), photo)) is None
