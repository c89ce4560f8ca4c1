"""The steps of one participant's session, in their order."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.errors import BadInput
from assistant.study.plan import Plan
from assistant.study.questionnaires import QUESTIONNAIRES

YES, NO = 1, 2
_YES_OR_NO = "Press 1 for yes, or 2 for no."
CONSENTS = {
    "logging": (
        "May we keep a log of your gestures, button presses, settings and answers,"
        " of what the assistant says, and of the tester's notes?"
    ),
    "text": "May the log also hold any text that is read from the camera?",
    "landmarks": "May we also keep the movements of your finger joints? They hold no picture.",
    "video": "May we also keep video from the camera, while you practise and do the tasks?",
}


@dataclass(frozen=True)
class Step:
    kind: str  # consent, camera, sound, practice, intro, task, question or end
    prompt: str
    condition: str = ""
    task: str = ""
    questionnaire: str = ""  # its name or, in a consent step, the kind of consent
    item: int = 0  # from 1

    @property
    def answers(self) -> range:
        if self.kind == "question":
            return QUESTIONNAIRES[self.questionnaire].scale
        return range(YES, NO + 1) if self.kind in ("consent", "sound") else range(0)

    def parse(self, typed: str) -> int:
        """Returns the number of an answer, which may be typed as that number or as its label."""
        if not (scale := self.answers):
            raise BadInput("No question is open.")
        known = {str(answer): answer for answer in scale}
        known |= {label: answer for answer, label in self.labels.items()}
        known |= {"y": YES, "n": NO} if "yes" in known else {}
        if (answer := known.get(typed.strip().lower())) is None:
            steps = f", in steps of {scale.step}" if scale.step > 1 else ""
            raise BadInput(f"Please answer with a number from {scale[0]} to {scale[-1]}{steps}.")
        return answer

    @property
    def labels(self) -> dict[int, str]:
        """The words for those answers that have any: yes and no, or the two ends of a scale."""
        if self.kind != "question":
            return dict(zip(self.answers, ("yes", "no"), strict=False))
        item = QUESTIONNAIRES[self.questionnaire].items[self.item - 1]
        return {self.answers[0]: item.low, self.answers[-1]: item.high}


def latin_square(count: int) -> list[list[int]]:
    """Williams' design: each condition takes each place, and follows each other, equally often."""
    first = [(-(place // 2) if place % 2 == 0 else (place + 1) // 2) for place in range(count)]
    rows = [[(start + shift) % count for start in first] for shift in range(count)]
    return rows + [row[::-1] for row in rows] if count % 2 and count > 1 else rows


def consent_steps(plan: Plan) -> list[Step]:
    return [
        Step(
            "consent",
            f"{plan.consent * (kind == 'logging')} {question} {_YES_OR_NO}".strip(),
            questionnaire=kind,
        )
        for kind, question in CONSENTS.items()
        if kind == "logging" or kind in plan.record
    ]


def session_steps(plan: Plan, square_row: int) -> Iterator[Step]:
    asked = plan.questionnaires
    yield Step("camera", "Press Start, to turn the camera on.")
    yield Step("sound", f"This is a check of the sound. Can you hear me well? {_YES_OR_NO}")
    yield Step("practice", plan.practice)
    for index in latin_square(len(plan.conditions))[square_row]:
        condition = plan.conditions[index]
        if condition.intro:
            yield Step("intro", condition.intro, condition.name)
        for task in plan.tasks:
            yield Step("task", task.prompt, condition.name, task.name)
            yield from _questions(asked.after_task, condition.name, task.name)
        yield from _questions(asked.after_condition, condition.name)
    yield from _questions(asked.at_end)
    yield ENDED


def _questions(names: list, condition: str = "", task: str = "") -> Iterator[Step]:
    for name in map(str.upper, names):
        scale = QUESTIONNAIRES[name].scale
        how = f" Type a multiple of {scale.step}, then press Enter." if scale.step > 1 else ""
        for number, item in enumerate(QUESTIONNAIRES[name].items, 1):
            ends = f"{scale[0]} is {item.low}, and {scale[-1]} is {item.high}."
            yield Step(
                "question",
                f"{item.text} {ends}{how * (number == 1)}",
                condition,
                task,
                name,
                number,
            )


ENDED = Step("end", "That is all, and recording has stopped. Thank you.")
DECLINED = Step("end", "Nothing has been recorded. Thank you.")
ERASED = Step("end", "Recording has stopped, and your data has been erased.")
