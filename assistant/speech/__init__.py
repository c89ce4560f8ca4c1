"""Puts findings and print into words, orders what is said, and turns it into sound."""
