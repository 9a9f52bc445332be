"""The one place that imports ONNX Runtime, whose official builds report to their maker."""

import os

# It is read as the library starts, and keeps it from making a device id or an uploader.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

# This covers a process that imported the library first, and Windows' own tracing.
onnxruntime.disable_telemetry_events()

__all__ = ["onnxruntime"]
