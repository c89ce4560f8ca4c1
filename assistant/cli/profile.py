"""`handlens profile ...`."""

from argparse import Namespace

from assistant import profile as profiles
from assistant.cli.batch import print_json
from assistant.errors import BadInput
from assistant.interaction.bindings import bindings
from assistant.tables import read_up_to


def show(options: Namespace) -> int:
    if not profiles.profile_names() and not options.json:
        print("There are no profiles yet. Teach something in the app to make one.")
    for name in profiles.profile_names():
        profile = profiles.load_profile(name)
        taught = {"gestures": list(profile.poses), "things": list(profile.things)}
        taught["codes"] = list(profile.codes.values())
        if options.json:
            print_json({"name": name, **taught, "bindings": bindings(profile), "fit": profile.fit})
        else:
            print(
                f"{name}:", "; ".join(f"{k}: {', '.join(v) or 'none'}" for k, v in taught.items())
            )
    return 0


def export(options: Namespace) -> int:
    print(profiles.load_profile(options.name, must_exist=True).to_bytes().decode())
    return 0


def add(options: Namespace) -> int:
    content = read_up_to(options.file, profiles.MAX_BYTES)
    print(f"Imported as {profiles.import_profile(str(options.file), content, options.name or '')}.")
    return 0


def delete(options: Namespace) -> int:
    if profiles.profile_name(options.name) not in profiles.profile_names():
        raise BadInput(f"There is no profile called {options.name}.")
    if not options.yes:
        raise BadInput(f"This deletes all that {options.name} has taught. Add --yes to do it.")
    profiles.delete_profile(options.name)
    print(f"{options.name} is deleted.")
    return 0
