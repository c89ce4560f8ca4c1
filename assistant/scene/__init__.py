"""Answers questions about a picture: describes it, names and finds things, and reads print."""
