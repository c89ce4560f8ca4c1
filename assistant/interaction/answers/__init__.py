"""The commands that ask about the picture: one small object for each kind of answer."""
