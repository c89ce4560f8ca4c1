"""Downloads and converts the models once, before several test runs want them together."""

from assistant.hub import VOICE
from assistant.scene.scene import Scene

VOICE.fetch()
for part in ("namer", "captioner"):
    Scene().load(part)
