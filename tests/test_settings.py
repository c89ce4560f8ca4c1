import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.errors import BadInput
from assistant.settings import NAMES, RANGES, Preferences, Settings
from tests.support import User, hand


def test_typed_values_are_understood_and_the_rest_stay():
    before = Settings(facing=True)
    after = before.changed({"dwell_time": "1.5", "speech_only": "Yes"})
    assert after == Settings(facing=True, dwell_time=1.5, speech_only=True)


def test_the_owner_takes_all_of_a_change_or_none_and_tells_only_of_news():
    told = []
    preferences = Preferences(on_change=told.append)
    preferences.change({"dwell_time": "1.5"})
    preferences.change({"dwell_time": 1.5, "sounds": False})
    with pytest.raises(BadInput):
        preferences.change({"detailed": True, "dwell_time": 99})
    assert told == [{"dwell_time": 1.5}, {"sounds": False}]
    assert preferences.settings == Settings(dwell_time=1.5, sounds=False)


def test_a_choice_made_while_it_is_overruled_takes_effect_afterwards():
    preferences = Preferences()
    preferences.overrule(facing=False)
    preferences.change({"facing": True})
    assert not preferences.settings.facing
    preferences.overrule()
    assert preferences.settings.facing


def test_a_change_reaches_a_gesture_that_is_already_held():
    user = User(dwell_time=3).do(0.5).do(1, hand("point"))
    assert user.said == []
    user.assistant.preferences.change({"dwell_time": 0.6})
    assert user.do(0.2, hand("point")).said == ["I see the key."]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"dwel_time": 1}, "Is it dwell_time"),
        ({"speech_rate": 9}, "speech_rate should be less than or equal to 3"),
        ({"filter": "pink"}, "filter should be 'none'"),
        ({"dwell_time": float("nan")}, "dwell_time"),
    ],
)
def test_a_bad_value_is_named(changes, cause):
    with pytest.raises(BadInput, match=cause):
        Settings().changed(changes)


@given(st.sampled_from(NAMES), st.none() | st.floats() | st.text() | st.lists(st.integers()))
def test_whatever_is_given_the_settings_stay_in_range(name, value):
    try:
        settings = Settings().changed({name: value})
    except BadInput as error:
        assert name in str(error)
    else:
        assert all(low <= getattr(settings, n) <= high for n, (low, high) in RANGES.items())
