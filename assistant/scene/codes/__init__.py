"""Finds and decodes barcodes, and tells what their contents mean."""
