"""Turns print into the words that a voice is given."""
