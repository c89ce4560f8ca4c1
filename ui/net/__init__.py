"""Listens on the network, and decides who gets in."""
