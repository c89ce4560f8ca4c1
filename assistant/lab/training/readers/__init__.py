"""Trains the three small networks that help PP-OCR with figures, on renders alone."""
