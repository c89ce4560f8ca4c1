from assistant.cli.main import main
from assistant.scene.models.store import MODELS, converted
from assistant.specs import VOICE


def test_a_sound_install(home, capsys):
    VOICE.fetch()
    for name in MODELS:
        converted(name)
    assert main(["doctor"]) == 0
    assert capsys.readouterr().out.count(": fine.") == 6


def test_each_fault_comes_with_its_cure(home, tmp_path, monkeypatch, capsys):
    (home / "profiles").mkdir(parents=True)
    (home / "profiles/a.json").write_text("{")
    for name in ("HANDLENS_CACHE", "HANDLENS_MODELS"):
        monkeypatch.setenv(name, str(tmp_path / "nothing"))
    assert main(["doctor", "--model", str(tmp_path)]) == 1
    lines = dict(line.split(": ", 1) for line in capsys.readouterr().out.splitlines())
    assert lines["Runtime"].startswith("fine")
    assert "finder.onnx" in lines["Hand model"]
    assert "internet on" in lines["Scene models"] and "internet on" in lines["Voice"]
    assert "a.json" in lines["Data folder"] and "move it out" in lines["Data folder"]
