"""Downloads and converts the models once, before several test runs want them together."""

from assistant.scene.models.store import MODELS
from assistant.scene.scene import Scene
from assistant.specs import VOICE

VOICE.fetch()
for part in MODELS:
    Scene().load(part)
