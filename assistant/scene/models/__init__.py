"""Runs the pretrained models, converts them once, and hosts them in a worker process."""
