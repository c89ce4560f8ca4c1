"""`handlens` with no verb. Outside the lab, no other module of `assistant` imports `ui`."""

from argparse import Namespace

from assistant.cli.answers import scene_options
from assistant.errors import BadInput
from ui.live.services import Services
from ui.net.lan import Lan
from ui.net.server import launch


def serve(options: Namespace) -> int:
    if options.new_link and not options.lan:
        raise BadInput("--new-link goes with --lan.")
    services = Services(scene_options(options))
    lan = Lan.load(options.new_link) if options.lan else None
    page = "study" if options.study_page else "app"
    launch(services, options.model, options.port, None if options.no_browser else page, lan)
    return 0
