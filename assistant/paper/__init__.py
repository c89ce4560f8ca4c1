"""Runs the main paper's whole-frame network from its ONNX file."""
