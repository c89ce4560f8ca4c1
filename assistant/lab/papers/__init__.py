"""Trains, exports and compares the networks that the papers describe."""
