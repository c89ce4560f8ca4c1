"""Measures accuracy on data that training never sees."""
