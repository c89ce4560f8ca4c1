"""Banknotes: their value and their currency."""
