import json
from pathlib import Path

import numpy as np
import pytest

from assistant import profile as profiles
from assistant.cli.main import main
from assistant.errors import BadInput, HandlensError
from assistant.findings import Glimpse
from assistant.profile import CROP_VIEW_WIDTH, VIEW_WIDTH, Profile, StoredThing
from tests.support import POSES, User, posed

pytestmark = pytest.mark.usefixtures("home")
VERSION_1 = Path(__file__).with_name("profile-version-1.json")  # never made again
VERSION_2 = VERSION_1.with_name("profile-version-2.json")  # nor this


def as_version_2():
    stored = json.loads(VERSION_1.read_bytes())
    things = {name: thing | {"words": []} for name, thing in stored["things"].items()}
    return stored | {"handlens_profile": 2, "things": things, "codes": {}}


def test_a_profile_of_version_2_opens_whole_with_things_of_both_kinds():
    profile = profiles.parse_profile("new", VERSION_2.read_bytes())
    assert json.loads(profile.to_bytes()) == json.loads(VERSION_2.read_bytes())
    assert [(known.vectors.shape[1], known.words) for known in profile.known] == [
        (CROP_VIEW_WIDTH, ()),
        (VIEW_WIDTH, ("50mg", "heart")),
    ]


def test_a_full_profile_is_within_the_limit_of_size():
    seen = Glimpse(bytes(2 * VIEW_WIDTH), tuple(f"{n:012}" for n in range(36)))
    things = {f"{n:060}": StoredThing.of([seen] * 3) for n in range(profiles.MAX_THINGS)}
    poses = {f"{n:060}": [POSES["rock"]] * 10 for n in range(profiles.MAX_POSES)}
    codes = {f"{n:032}": "n" * profiles.MAX_NOTE for n in range(profiles.MAX_CODES)}
    assert len(Profile(poses, things, codes=codes).to_bytes()) < profiles.MAX_BYTES


def test_a_change_that_would_make_a_profile_too_large_to_open_is_refused(monkeypatch):
    kept = profiles.change_profile("full", lambda _: Profile(codes={"tin": "Peas"}))
    monkeypatch.setattr(profiles, "MAX_BYTES", 200)
    with pytest.raises(BadInput, match="is full"):
        profiles.change_profile("full", lambda old: old | Profile(codes={"coat": "blue " * 50}))
    assert profiles.load_profile("full") == kept


def test_a_profile_of_version_1_opens_whole_and_still_acts():
    profile = profiles.parse_profile("old", VERSION_1.read_bytes())
    assert json.loads(profile.to_bytes()) == as_version_2()
    assert profile.known[0].vectors.shape == (1, CROP_VIEW_WIDTH)
    user = User()
    user.assistant.profile = profile
    assert user.do(1).do(1, posed("rock")).said == ["A kitchen."]


def test_two_pages_keep_each_others_teaching_and_forgetting_takes_the_binding():
    horns = Profile({"horns": [POSES["rock"]]}, bindings={"pose horns": "read"})
    for more in (horns, Profile(fit={"smoothing": 2})):
        profiles.change_profile("Zoë", lambda stored, more=more: stored | more)
    stored = profiles.load_profile("zoë")
    assert (list(stored.poses), stored.fit) == (["horns"], {"smoothing": 2})
    assert stored.without("poses", "horns") == Profile(fit={"smoothing": 2})


def test_a_write_that_fails_leaves_the_old_profile(monkeypatch):
    profiles.change_profile("a", lambda _: Profile(fit={"smoothing": 2}))

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(HandlensError, match="No space"):
        profiles.change_profile("a", lambda _: Profile())
    assert profiles.load_profile("a").fit == {"smoothing": 2}


def test_things_from_another_namer_are_kept_but_not_used():
    assert Profile(things={"mug": StoredThing("another/model", ["AAAA"])}).known == ()


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"[]",
        b'{"handlens_profile": 3}',
        b'{"handlens_profile": 1, "poses": {"a": [[[1, 2]]]}}',
        b'{"handlens_profile": 1, "fit": {"smoothing": 99}}',
        Profile(things={"a": StoredThing.of([Glimpse(np.zeros(3).tobytes())])}).to_bytes(),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_stored(content):
    with pytest.raises(BadInput):
        profiles.import_profile("a.json", content)
    assert profiles.profile_names() == []


@pytest.mark.parametrize("name", ["", "../a", "a/b", "NUL", "x" * 41])
def test_a_name_is_only_a_name(name):
    with pytest.raises(BadInput):
        profiles.load_profile(name)


def test_import_export_and_delete_by_command(capsys):
    assert main(["profile", "import", str(VERSION_1), "Home"]) == 0
    assert main(["profile", "import", str(VERSION_1), "home"]) == 1
    capsys.readouterr()
    assert main(["profile", "export", "home"]) == 0
    assert json.loads(capsys.readouterr().out) == as_version_2()
    assert main(["profile", "delete", "home"]) == 1
    assert main(["profile", "delete", "home", "--yes"]) == 0
    assert profiles.profile_names() == []
