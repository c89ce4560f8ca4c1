"""Reads and downloads labelled photos, clips and skeletons."""
