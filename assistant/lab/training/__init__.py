"""Trains and exports the hand model. Run-time code never imports this."""
