"""Hands ONNX Runtime the weights that a graph names by their offsets in the archive's own file."""

from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy
import onnxruntime

from ips_allennlp.backends._stored import WEIGHTS

# The numbers of fields and of types in onnx.proto.
_GRAPH, _INITIALIZER, _DIMS, _TYPE, _NAME, _EXTERNAL_DATA, _KEY, _VALUE = 7, 5, 1, 2, 8, 13, 1, 2
_TYPES = {1: "float32", 3: "int8", 6: "int32", 7: "int64", 9: "bool", 10: "float16", 11: "float64"}


def add_weights(options: Any, graph: bytes, weights: bytes) -> object:
    """Gives what must be kept for as long as the session is."""
    if hasattr(options, "add_external_initializers_from_files_in_memory"):
        whole = numpy.frombuffer(weights, numpy.uint8)
        options.add_external_initializers_from_files_in_memory([WEIGHTS], [whole], [len(whole)])
        return whole
    # The last ONNX Runtime for Python 3.10 takes tensors only one by one.
    values = {
        name: onnxruntime.OrtValue.ortvalue_from_numpy(array)
        for name, array in _external_tensors(graph, weights)
    }
    options.add_external_initializers(list(values), list(values.values()))
    return values


def _external_tensors(graph: bytes, weights: bytes) -> Iterator[tuple[str, Any]]:
    for tensor in map(_fields, _fields(_fields(graph)[_GRAPH][0])[_INITIALIZER]):
        place = {one[_KEY][0]: one[_VALUE][0] for one in map(_fields, tensor[_EXTERNAL_DATA])}
        if place:
            data = memoryview(weights)[int(place[b"offset"]) :][: int(place[b"length"])]
            array = numpy.frombuffer(data, _TYPES[tensor[_TYPE][0]])
            yield tensor[_NAME][0].decode(), array.reshape(tensor[_DIMS])


def _fields(message: bytes) -> dict[int, list[Any]]:
    """Read without the `onnx` library, which the slim install lacks."""
    parsed = import_module("google.protobuf.empty_pb2").Empty.FromString(message)
    # AllenNLP's own pins hold protobuf at version 3, which lacks this module.
    module = "google.protobuf.unknown_fields"
    unknown = (
        import_module(module).UnknownFieldSet(parsed)
        if find_spec(module)
        else parsed.UnknownFields()
    )
    fields = defaultdict(list)
    for field in unknown:
        fields[field.field_number].append(field.data)
    return fields
