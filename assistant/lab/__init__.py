"""Builds, trains, measures and teaches handlens. It is not installed, and the app never runs it."""
