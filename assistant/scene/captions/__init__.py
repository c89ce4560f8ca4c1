"""Describes a scene, and checks what the captioner wrote."""
