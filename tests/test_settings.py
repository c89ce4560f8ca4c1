import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.errors import BadInput
from assistant.settings import NAMES, RANGES, Settings


def test_typed_values_are_understood_and_the_rest_stay():
    before = Settings(facing=True)
    after = before.changed({"dwell_time": "1.5", "speech_only": "Yes"})
    assert after.changes_from(before) == {"dwell_time": 1.5, "speech_only": True}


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
