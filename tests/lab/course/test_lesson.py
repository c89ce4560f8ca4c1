import pytest

from assistant.errors import BadInput
from assistant.hands.types import Gesture
from assistant.lab.course import material as material_module
from assistant.lab.course.lesson import FOLDER_VARIABLE, REDUCED_VARIABLE, Lesson
from assistant.lab.course.material import NO_DATA, NO_MESH, Case, Material
from assistant.lab.course.student import Marks, model_folder
from assistant.lab.data.download import download
from assistant.lab.training.loop import Schedule
from assistant.paths import EXPORTS


def test_the_switch_sets_sizes_and_schedules(lesson, monkeypatch):
    full = Schedule(20, 300, 1e-3)
    assert (lesson.size(100, 5000), lesson.some(range(9), 3)) == (100, [0, 4, 8])
    assert lesson.schedule(full, 120) == Schedule(2, 60, 1e-3)
    large = Lesson(full=True)
    assert (large.size(100, 5000), len(large.some(range(9), 3))) == (5000, 9)
    assert large.schedule(full, 120) == full
    monkeypatch.setenv(REDUCED_VARIABLE, "1")
    assert Lesson(full=True).size(100, 5000) == 4


def test_a_result_reaches_the_next_lesson_and_a_missing_or_damaged_one_is_announced(lesson, notes):
    assert lesson.load("settings", lambda: "stand-in") == "stand-in"
    assert "no usable `settings` from lesson 5" in notes[-1]
    lesson.save("settings", {"k": 2})
    assert Lesson().load("settings", dict) == {"k": 2}
    assert notes[-1].startswith("Loaded your")
    (lesson.folder / "settings.pickle").write_bytes(b"\x80\x04")
    assert lesson.load("settings", lambda: "stand-in") == "stand-in"


def test_without_a_model_of_their_own_a_student_is_told_that_ours_is_used(lesson, notes):
    assert model_folder(lesson) == EXPORTS
    assert "`exports/`" in notes[-1]
    (own := lesson.folder / "model").mkdir()
    for name in ("finder.onnx", "hand.onnx"):
        (own / name).touch()
    assert model_folder(lesson) == own


@pytest.mark.parametrize("folder", ["exports", "runs/../exports/mine"])
def test_results_never_go_into_exports(folder, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, folder)
    with pytest.raises(BadInput, match="outside exports"):
        Lesson()


def test_with_no_data_and_no_mesh_it_says_so_and_renders_hands_that_the_model_can_read(
    lesson, notes, model, tmp_path, monkeypatch
):
    asked = []

    def from_nowhere(source, root):
        asked.append(source.repository)
        download(source, root, host=(tmp_path / "absent").as_uri())

    monkeypatch.setenv("HANDLENS_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(material_module, "download", from_nowhere)
    material = Material(lesson)
    marks = Marks(model, material.evaluation(40))
    assert notes == [NO_DATA, NO_MESH]
    assert marks.f1 > 0.6
    assert Material(lesson).studio
    assert asked == ["libhand/libhand"]


def test_mistakes_are_paged_and_other_for_none_is_no_mistake(model, stills):
    cases = [Case(stills["empty"], Gesture.OTHER, "")] + [
        Case(stills["drag"], Gesture.POINT, "")
    ] * 7
    marks = Marks(model, cases)
    assert (marks.wrong, marks.pages) == ([1, 2, 3, 4, 5, 6, 7], 2)
    assert marks.mistakes(2).alt.endswith("Titles: 7: point taken for drag.")
