"""One page's view of the stored profiles, and its changes to them."""

from collections.abc import Callable

from assistant import profile as store
from assistant.errors import BadInput
from assistant.interaction.bindings import ACTIONS, actions_for, bindings, trigger_label
from assistant.profile import Profile
from assistant.settings import Settings
from ui.live.protocol import Download, Manage, ProfileShown
from ui.page import TEMPLATES


class Profiles:
    def __init__(self, stored: bool):
        """Unless `stored`, what is taught lasts only as long as the page, as in a study."""
        self._stored = stored
        self.name, self.profile = Settings.profile, Profile()
        self.damaged = False

    def use(self, typed: str) -> None:
        # The name is set before the file is read, so that a damaged profile can still be deleted.
        self.name, self.profile = store.profile_name(typed), Profile()
        if self._stored:
            self.damaged = True
            self.profile, self.damaged = store.load_profile(self.name), False

    def change(self, how: Callable[[Profile], Profile]) -> None:
        if self._stored:
            self.profile = store.change_profile(self.name, how)
        else:
            self.profile = how(self.profile)

    def manage(self, request: Manage) -> str:
        """Carries out the request, and returns the phrase to say."""
        if request.action == "bind":
            if request.name not in bindings(self.profile) or request.value not in ACTIONS:
                raise BadInput("That gesture or action is not known. Reload the page.")
            self.change(lambda profile: profile | Profile(bindings={request.name: request.value}))
        elif request.action in ("poses", "things", "codes"):
            self.change(lambda profile: profile.without(request.action, request.name))
        elif not self._stored:
            raise BadInput("Profiles are not stored during a study.")
        elif request.action == "export":
            return "profile_exported"
        elif request.action == "delete":
            store.delete_profile(self.name)
            self.profile, self.damaged = Profile(), False
            return "profile_deleted"
        elif request.action == "import":
            self.use(store.import_profile(request.name, request.value.encode()))
        else:
            self.use(request.name)
            self.change(lambda profile: profile)  # this writes a new profile to the disk
        return "profile_saved"

    def exported(self) -> Download:
        return Download(f"{self.name}.json", self.profile.to_bytes().decode())

    def shown(self) -> ProfileShown:
        names = sorted({self.name, *(store.profile_names() if self._stored else ())})
        html = TEMPLATES.get_template("profile.html").render(
            name=self.name,
            names=names,
            stored=self._stored,
            profile=self.profile,
            usable=[known.name for known in self.profile.known],
            bindings=bindings(self.profile),
            actions_for=actions_for,
            trigger_label=trigger_label,
        )
        return ProfileShown(html)
