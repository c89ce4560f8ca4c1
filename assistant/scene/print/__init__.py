"""Finds and reads print, puts it in order, and quotes it."""
