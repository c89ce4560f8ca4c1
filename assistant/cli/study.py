"""`handlens study ...`."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from assistant.cli.batch import print_json
from assistant.errors import BadInput
from assistant.gestures import gesture_label
from assistant.study import plan as plans
from assistant.study.participants import read_participants
from assistant.study.script import latin_square
from assistant.study.store import Study, study_names
from assistant.tables import read_up_to

MOST_SIMULATED = 1000


def example(options: Namespace) -> int:
    print(plans.EXAMPLE.read_text(encoding="utf-8"), end="")
    return 0


def check(options: Namespace) -> int:
    plan = _plan(options.plan)
    if options.json:
        print_json(plan.model_dump())
        return 0
    print(f"{plan.title}: the plan is sound. Tasks: {', '.join(t.name for t in plan.tasks)}.")
    for number, row in enumerate(square := latin_square(len(plan.conditions)), 1):
        print(f"Order {number}: {', '.join(plan.conditions[index].name for index in row)}")
    print(f"The orders balance with a multiple of {len(square)} participants.")
    return 0


def new(options: Namespace) -> int:
    with Study.create(_plan(options.plan)) as study:
        print(f"The study {study.name} is in {study.folder}")
    return 0


def add(options: Namespace) -> int:
    with Study.open(options.study) as study:
        participants = read_participants(str(options.file), read_up_to(options.file))
        study.add(participants)
    print(f"Imported {len(participants)}: {', '.join(p.pseudonym for p in participants)}")
    return 0


def show(options: Namespace) -> int:
    if not (names := [options.study] if options.study else study_names()):
        print("There are no studies yet. Begin with: handlens study example > plan.yaml")
    for name in names:
        with Study.open(name) as study:
            people, states = study.participants(), study.states()
        if not options.json:
            print(f"{study.name}: {len(people)} participants, {len(states)} sessions")
        for person in people:
            state = states.get(person.pseudonym, "not begun")
            if options.json:
                print_json({"study": study.name, **asdict(person), "session": state})
            elif options.study:
                print(
                    "  "
                    + "; ".join(
                        filter(None, [person.pseudonym, state, person.vision, person.tools])
                    )
                )
    return 0


def report(options: Namespace) -> int:
    from assistant.study.report import write_report

    with Study.open(options.study) as study:
        print(write_report(study))
    return 0


def export(options: Namespace) -> int:
    from assistant.study.export import export, export_video

    with Study.open(options.study) as study:
        files = [export_video(study, options.video)] if options.video else export(study).values()
    print(*files, sep="\n")
    return 0


def replay(options: Namespace) -> int:
    from assistant.study.replay import compared, parse_changes, replay

    changes = parse_changes(options.settings)
    with Study.open(options.study) as study:
        for firing in replay(study, options.participant, changes):
            if options.json:
                print_json(asdict(firing))
            else:
                where = f"{firing.condition}, {firing.task}" if firing.task else "practice"
                gesture = gesture_label(firing.gesture)
                print(f"{firing.time:.1f} s, {where}: {gesture} gives {firing.command}")
        for row in [] if options.json else compared(study, options.participant, changes):
            counts = "{logged} logged, {replayed} in a plain replay, {changed} with your settings"
            print(f"{gesture_label(row['gesture'])}: {counts.format(**row)}")
    return 0


def withdraw(options: Namespace) -> int:
    with Study.open(options.study) as study:
        pseudonym = study.pseudonym(options.participant)
        if not options.yes:
            raise BadInput(f"This erases all the data of {pseudonym} for good. Add --yes to do it.")
        study.withdraw(pseudonym)
    print(f"{pseudonym} is erased, with the study's reports. Delete any copies that you made.")
    return 0


def scrub(options: Namespace) -> int:
    with Study.open(options.study) as study:
        study.scrub()
    print("No trace of erased rows is left in the store.")
    return 0


def simulate(options: Namespace) -> int:
    from assistant.study.report import write_report
    from assistant.study.simulate import simulate

    if not 1 <= options.participants <= MOST_SIMULATED:
        raise BadInput(f"--participants must be from 1 to {MOST_SIMULATED}.")
    with simulate(_plan(options.plan), options.participants) as study:
        print(write_report(study))
    return 0


def _plan(path: Path) -> plans.Plan:
    return plans.read_plan(str(path), read_up_to(path, plans.MAX_BYTES))
