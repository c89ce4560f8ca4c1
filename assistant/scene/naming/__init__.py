"""Finds the thing that is meant or sought, outlines it, and names it."""
