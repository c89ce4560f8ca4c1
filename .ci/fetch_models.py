"""Downloads and converts the models once, before several test runs want them together."""

from assistant.hub import VOICE
from assistant.scene.scene import Scene
from assistant.scene.store import MODELS

VOICE.fetch()
for part in MODELS:
    Scene().load(part)
