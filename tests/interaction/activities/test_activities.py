"""Strokes, the pointer, teaching and fitting, and that none disturbs the four gestures."""

import math
from dataclasses import replace

import numpy as np
import pytest

from assistant.events import Did, Doing, Learnt, Pointer
from assistant.findings import Glimpse
from assistant.hands.recognizer import Recognizer
from assistant.hands.types import Zoom
from assistant.interaction import commands as do
from assistant.interaction.assistant import Assistant
from assistant.interaction.replay import replay
from assistant.lab.data import sources
from assistant.media import Video, read_photo, shrink
from assistant.profile import VIEW_WIDTH, Profile, TaughtThing
from assistant.result import Result
from assistant.scene.naming.find import FindJob
from assistant.scene.naming.identify import GlimpseJob, IdentifyJob
from assistant.scene.print.read import ReadJob
from assistant.speech.wording import worded
from tests.support import SAMPLE, User, default_answer, hand, posed, room, sideways


def did(user):
    return [(event.command, event.source) for event in user.of(Did)]


def sweep(user, pose, gesture="other", right=300, down=0):
    def at(share):
        return posed(pose, gesture, 320 + right * (share - 0.5), 240 + down * (share - 0.5))

    return user.do(1, at(0)).do(0.6, at).do(1, at(1))


@pytest.mark.parametrize(
    ("right", "down", "facing", "command"),
    [
        (300, 0, False, "read"),
        (300, 0, True, "repeat"),
        (0, 250, True, "stop"),
        (200, -200, False, "speed"),
    ],
)
def test_an_open_palm_strokes_in_the_users_own_directions(right, down, facing, command):
    assert did(sweep(User(facing=facing), "palm", right=right, down=down)) == [(command, "stroke")]


def test_no_other_posture_strokes_and_no_stroke_follows_a_gesture():
    for pose, gesture in (("fist", "other"), ("point", "point"), ("drag", "drag")):
        assert "stroke" not in dict(did(sweep(User(), pose, gesture))).values()
    dropped = User().do(1, posed("loupe", "loupe", y=100))
    dropped.do(0.6, lambda share: posed("palm", y=100 + 250 * share)).do(1, posed("palm", y=350))
    assert did(dropped) == [("describe", "loupe")]
    assert did(sweep(User(strokes=False), "palm")) == []


def test_strokes_and_gestures_can_be_remapped():
    user = User()
    user.assistant.profile = Profile(
        bindings={"stroke right": "zoom-in", "loupe": "read", "point": "nothing"}
    )
    sweep(user, "palm").do(3, hand("loupe")).do(1).do(2, hand("point"))
    assert did(user) == [("zoom", "stroke"), ("read", "loupe")]


def test_the_pointer_moves_clicks_where_it_was_and_lets_no_gesture_act():
    user = User(facing=True).do(0.1).press(do.Begin("pointer")).do(1, sideways(1))
    assert user.of(Pointer) == []
    user.do(1, lambda share: posed("palm", x=320 + 100 * share)).do(0.5, posed("palm", x=420))
    there = user.of(Pointer)[-1]
    assert there.on and there.x < 0.3
    user.do(0.1, posed("fist", x=380)).do(2, sideways(1)).do(0.5, posed("palm", x=420))
    user.do(1, sideways(-1)).do(1, posed("fist"))
    clicks = [(p.click, p.x) for p in user.of(Pointer) if p.click]
    assert clicks == [("left", there.x), ("right", there.x)]
    assert not user.of(Pointer)[-1].on and did(user) == [("begin", "button")]
    assert user.do(3, posed("fist")).of(Doing)[-1].activity is None


def teach(user, pose, name="horns", action="read", gesture="other"):
    return user.do(0.1).press(do.Begin("pose", name, action)).do(5, posed(pose, gesture)).do(1.5)


def test_a_taught_pose_works_at_once_with_either_hand_and_the_four_still_do():
    user = teach(User(), "rock")
    assert list(user.of(Learnt)[0].more.poses) == ["horns"]
    other_hand = replace(
        posed("rock"), landmarks=posed("rock").landmarks * (-1.3, 1.3) + (700, -50)
    )
    user.do(2, other_hand).do(1).do(0.2, posed("rock")).do(1, posed("call")).do(1, hand("loupe"))
    assert did(user)[1:] == [("read", "taught"), ("describe", "loupe")]
    assert not user.frames[user.asked(ReadJob)[0].frame]  # a frame without the hand


@pytest.mark.parametrize(
    ("pose", "gesture", "rival"),
    [("drag", "drag", "Two fingers"), ("palm", "other", "open palm"), ("rock", "other", "horns")],
)
def test_a_pose_too_like_another_is_refused_by_name(pose, gesture, rival):
    user = teach(teach(User(), "rock"), pose, "second", gesture=gesture)
    assert rival in user.said[-1] and "not learnt" in user.said[-1]
    assert list(user.assistant.profile.poses) == ["horns"]


def test_a_pose_still_held_from_its_teaching_does_not_act_even_after_a_lapse():
    user = User().do(0.1).press(do.Begin("pose", "horns", "read")).do(5, posed("rock"))
    assert did(user.do(0.04).do(2, posed("rock"))) == [("begin", "button")]


def test_a_built_in_gesture_can_be_taught_anew():
    user = teach(teach(User(), "call", "my point", "name"), "fist", "my pinch", "zoom")
    assert user.do(2, posed("call", x=150)).said[-1] == "I see the mug."
    user.do(1).do(0.6, posed("fist", y=340)).do(1, lambda share: posed("fist", y=340 - 200 * share))
    assert user.shown.zoom > 3


def test_a_thing_is_taught_from_three_views_and_goes_with_every_question():
    user, view = User(), np.full(VIEW_WIDTH, 0.036, "<f2").tobytes()
    answers = [Result("It is too dark."), *[worded(Glimpse(view, ("heart",)))] * 3]
    user.answer = lambda job: answers.pop(0) if type(job) is GlimpseJob else default_answer(job)
    user.do(0.1).press(do.Begin("thing", " my  heart pills "))
    for seed in range(4):
        user.view = room(seed)
        user.do(3)
    assert user.said[1:] == [
        "It is too dark.",
        "teach_view_2",
        "teach_view_3",
        "I have learnt my heart pills.",
    ]
    user.press(do.Name()).press(do.Find("pills")).do(0.1)
    for job in (*user.asked(IdentifyJob), *user.asked(FindJob)):
        assert job.known == (TaughtThing("my heart pills", (view,) * 3, ("heart",)),)


def test_teaching_with_no_name_says_so():
    assert "name" in User().do(0.1).press(do.Begin("thing", " ")).said[0]


def fitted(reach=1.0, hertz=2.0, tremor=0.0):
    user = User().do(0.1).press(do.Begin("fit"))

    def moving(_):
        share, shake = (1 + math.sin(math.tau * hertz * user.time)) / 2, math.sin(34 * user.time)
        if user.said[-1] == "fit_open":
            fist, palm = posed("fist"), posed("palm")
            return replace(
                fist, landmarks=fist.landmarks + share * reach * (palm.landmarks - fist.landmarks)
            )
        still = user.said[-1] == "fit_still"
        return hand("pinch", 320 + 80 * tremor * shake, gap=0.1 + reach * share * (not still))

    return user.do(14, moving)


def test_fitting_leaves_a_typical_hand_alone_and_helps_a_small_slow_or_shaking_one():
    usual, small = fitted().assistant.settings, fitted(reach=0.4).assistant.settings
    assert (usual.pinch_gain, usual.dwell_time, usual.smoothing) == (1, 0.6, 1)
    assert small.pinch_gain > 2 and small.sensitivity > 1
    assert fitted(hertz=0.5).assistant.settings.dwell_time >= 0.9
    shaking = fitted(tremor=0.09)
    assert shaking.assistant.settings.smoothing > 2 and "not a medical test" in shaking.said[-1]
    assert shaking.assistant.profile.fit["smoothing"] > 2 and len(did(shaking)) == 1
    assert fitted(reach=0).said[-1] == "fit_failed"


def test_a_model_with_no_landmarks_zooms_by_its_pinch_head_and_declines_to_learn():
    sketched = replace(hand("pinch", zoom=Zoom.IN), measured=False)
    user = User().do(1).do(1.2, sketched)
    assert user.shown.zoom > 2
    assert user.do(2).press(do.Begin("fit")).said[-1] == "needs_landmarks"


def test_a_real_palm_strokes_and_the_samples_gestures_do_not(data, model):
    def sources_of(frames):
        events = replay(frames, Assistant(recognizer=Recognizer(model)), lambda job, _: Result("."))
        return {event.source for _, event in events if isinstance(event, Did)}

    palm = read_photo(min((sources.DIGITS.folder / "Dataset/5").iterdir()))
    wide = np.pad(shrink(palm, 100), ((70, 70), (330, 330), (0, 0)), "edge")
    places = [280] * 20 + list(range(280, 80, -10)) + [80] * 25
    assert sources_of((n / 30, wide[:, x : x + 400].copy()) for n, x in enumerate(places)) == {
        "stroke"
    }
    assert sources_of(Video(SAMPLE)) == {"point", "loupe", "pinch", "drag"}
