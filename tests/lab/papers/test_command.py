import subprocess
import sys

import pytest

from assistant.lab.papers.__main__ import main
from assistant.paper.model import PaperModel


def test_a_small_run_exports_a_model_and_measures_it(data, tmp_path, stills):
    small = ["--scale", "0.02", "--backbone", "test_resnet", "--from-scratch", "--alone"]
    folders = ["--runs", str(tmp_path), "--out", str(tmp_path / "mine")]
    parts = ["train", "captions", "naming", "attention"]
    # It runs as users run it, in a process that no other test has touched.
    command = [sys.executable, "-m", "assistant.lab.papers", *parts, *small, *folders]
    printed = subprocess.check_output(command, text=True)
    assert all(title in printed for title in ("BLEU-4", "with Filter Selection", "Blurred"))
    assert PaperModel(tmp_path / "mine").graph(stills["point"]).gesture.sum() == pytest.approx(1)


def test_missing_data_is_reported(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HANDLENS_DATA", str(tmp_path))
    assert main(["folds", "--runs", str(tmp_path)]) == 1
    assert "make data" in capsys.readouterr().err
