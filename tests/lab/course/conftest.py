import pytest

from assistant.lab.course.lesson import FOLDER_VARIABLE, REDUCED_VARIABLE, Lesson


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "course"))
    monkeypatch.delenv(REDUCED_VARIABLE, raising=False)
    return Lesson()


@pytest.fixture
def notes(monkeypatch):
    shown = []
    monkeypatch.setattr("assistant.lab.course.show.display", lambda note: shown.append(note.data))
    return shown
