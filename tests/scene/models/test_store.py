import pytest

from assistant.errors import ModelUnavailable
from assistant.hub import HubModel
from assistant.scene.models import store


@pytest.fixture
def conversions(tmp_path, monkeypatch):
    """A cache of its own, with a converter that writes one small file and counts its runs."""
    runs = []

    def convert(name, source, target):
        runs.append(name)
        (target / "vision.bin").write_bytes(b"weights")

    (tmp_path / "models/me/tiny").mkdir(parents=True)
    (tmp_path / "models/me/tiny/config.json").write_text("{}")
    monkeypatch.setenv("HANDLENS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HANDLENS_MODELS", str(tmp_path / "models"))
    monkeypatch.setitem(store.MODELS, "namer", HubModel("me/tiny", ("config.json",), 1))
    monkeypatch.setattr(store, "_convert", convert)
    return runs


def test_a_model_is_converted_once_with_progress(conversions):
    stages = []
    assert store.converted("namer", lambda *news: stages.append(news)) == store.converted("namer")
    assert (conversions, stages) == (["namer"], [("preparing", 0), ("preparing", 1)])


@pytest.mark.parametrize("file", ["vision.bin", store.MANIFEST])
@pytest.mark.parametrize(
    "damage", [lambda path: path.unlink(), lambda path: path.write_bytes(b"weightz")]
)
def test_a_damaged_cache_heals(conversions, file, damage):
    damage(store.converted("namer") / file)
    assert (store.converted("namer") / "vision.bin").read_bytes() == b"weights"
    assert len(conversions) == 2


def test_an_interrupted_conversion_leaves_nothing_that_is_used(conversions, monkeypatch):
    def interrupted(name, source, target):
        (target / "half.bin").write_bytes(b"wei")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(store, "_convert", interrupted)
        store.converted("namer")
    assert {path.name for path in store.converted("namer").iterdir()} == {
        "vision.bin",
        store.MANIFEST,
    }


def test_a_chosen_folder_that_lacks_a_model_says_what_it_needs(conversions):
    with pytest.raises(ModelUnavailable, match=r"model\.safetensors"):
        store.converted("captioner")


def test_other_weights_are_converted_afresh_and_the_old_conversion_goes(conversions, monkeypatch):
    first = store.converted("namer")
    (first.parents[1] / "models/me/tiny").rename(first.parents[1] / "models/me/large")
    monkeypatch.setitem(store.MODELS, "namer", HubModel("me/large", ("config.json",), 1))
    assert not store.is_converted("namer")
    assert store.converted("namer") != first
    assert (len(conversions), first.exists()) == (2, False)
