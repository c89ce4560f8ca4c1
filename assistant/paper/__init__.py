"""Runs the main paper's whole-frame network, for gestures, captions and names, from ONNX."""
