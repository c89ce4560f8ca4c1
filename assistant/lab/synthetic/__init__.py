"""Poses and renders a rigged hand, with automatic labels."""
