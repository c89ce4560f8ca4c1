"""Renders print and displays, as a camera would see them."""
