"""Writes an IPS model for ONNX Runtime. `ips_allennlp.export` is the way in."""
