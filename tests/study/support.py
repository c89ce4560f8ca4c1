from assistant.study.participants import Participant
from assistant.study.plan import EXAMPLE, read_plan
from assistant.study.session import SessionRun
from assistant.study.store import Study


def plan(**changes):
    return read_plan("plan", EXAMPLE.read_bytes()).model_copy(update=changes)


def new_study(*pseudonyms, **changes):
    study = Study.create(plan(**changes))
    study.add(Participant(pseudonym) for pseudonym in pseudonyms or ["P1"])
    return study


class Clock:
    now = 1e9

    def __call__(self):
        return self.now


def at_first_task(study, pseudonym="P1", refused=(), **options):
    run = SessionRun(study, pseudonym, "hash", **options)
    while run.step.kind != "task":
        if run.step.answers:
            run.answer("no" if run.step.questionnaire in refused else "yes", "participant")
        else:
            run.camera_works() if run.step.kind == "camera" else run.next()
    run.flush()
    return run


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
