"""`handlens scan` and `handlens labels`."""

from argparse import Namespace
from pathlib import Path

from assistant.cli.batch import each, print_json
from assistant.documents import Document
from assistant.errors import BadInput
from assistant.findings import Coded
from assistant.profile import Profile, change_profile, code_note, load_profile
from assistant.scene.codes.labels import label_sheet
from assistant.scene.codes.names import with_notes
from assistant.scene.photos import Photos
from assistant.settings import DEFAULTS


def scan(options: Namespace) -> int:
    name = options.profile or DEFAULTS.profile  # the page's, unless another is chosen there
    note = None if options.name is None else code_note(options.name)
    profile = load_profile(name, must_exist=bool(options.profile) and not note)
    photos = Photos(notes=profile.codes, products_online=options.products and not note)

    def work(file: str) -> None:
        pages = [photos.scan(sheet.pixels, sheet.origin) for sheet in Document.open(Path(file))]
        results = [page for page in pages if page.first(Coded)] or pages[:1]
        codes = [code for result in results for code in result.every(Coded)]
        if note:
            if len({code.key for code in codes}) != 1:
                raise BadInput(f"{file}: --name needs one code, and I see {len(codes)}.")
            more = Profile(codes={codes[0].key: note})
            notes = change_profile(name, lambda stored: stored | more).codes
            results = [with_notes(result, notes) for result in results]
        text = " ".join(result.text for result in results)
        if options.json:
            found = [{"format": code.format, "value": code.value} for code in codes]
            print_json({"file": file, "codes": found, "text": text})
        else:
            print(f"{file}: {text}", flush=True)

    return each(options.files, work)


def labels(options: Namespace) -> int:
    try:
        with options.out.open("xb") as file:
            file.write(label_sheet())
    except OSError as error:
        raise BadInput(f"{options.out}: {error.strerror}.") from None
    print(f"{options.out} holds a sheet of new labels. Print it once, at its full size.")
    return 0
