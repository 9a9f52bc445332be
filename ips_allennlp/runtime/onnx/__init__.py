"""Runs an exported IPS model on ONNX Runtime."""
