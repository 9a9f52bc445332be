"""A frozen linear layer whose two passes are products of 8-bit integers.

Its weights need no gradient, so training asks only for W x and for Wᵀ g.
"""

from typing import Any

import numpy
import torch
from overrides import overrides
from torch import Tensor

from ips_allennlp.runtime.merging import LARGEST_INTEGER

_LARGEST_BYTE, _ZERO = 127, 128


def has_integer_products() -> bool:
    """Whether the CPU has vector instructions for them, and torch a kernel that uses those."""
    has_instructions = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    return has_instructions and hasattr(torch.ops.onednn, "qlinear_pointwise")


def centre_and_spread(rows: numpy.ndarray) -> tuple[numpy.ndarray, numpy.ndarray]:
    """(pieces, features) -> twice (features,). A layer rounds (x - centre) / spread.

    A few of RoBERTa's features are twenty times the others, and would take all of a row's range.
    So the square root of each one's size moves into the weights (Xiao et al. 2023).
    """
    centre = numpy.median(rows, 0)
    size = numpy.sqrt(((rows - centre) ** 2).mean(0))
    return centre, numpy.sqrt(size + size.mean() / 2)


class _RoundedMatrix:
    """x -> M x, with a scale for each row of M and another for each x."""

    def __init__(self, matrix: Tensor) -> None:
        self._scales = matrix.abs().amax(1).clamp(min=1e-12) / LARGEST_INTEGER  # (outputs,)
        integers = (matrix / self._scales.unsqueeze(1)).round().to(torch.int8).contiguous()
        self._packed = torch.ops.onednn.qlinear_prepack(integers, None)
        self._zeros = torch.zeros(len(matrix), dtype=torch.long)

    def __call__(self, rows: Tensor) -> Tensor:
        """(pieces, inputs) -> (pieces, outputs)"""
        largest = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
        steps = largest.clamp(min=1e-30) / _LARGEST_BYTE  # (pieces, 1)
        # The conversion cuts a fraction off, so the half makes it round. Only that from 32-bit
        # integers to bytes has vector instructions.
        rounded = (rows * steps.reciprocal()).add_(_ZERO + 0.5).int().byte()
        factors = rounded, 1.0, _ZERO, self._packed, self._scales, self._zeros
        # No scale, no zero point, floats, and no function after the product.
        result: tuple[Any, ...] = 1.0, 0, torch.float32, "none", [], ""
        return torch.ops.onednn.qlinear_pointwise(*factors, None, *result).mul_(steps)


class IntegerLinear:
    """W x + b. `example` is (pieces, inputs), and shows the range of each input."""

    def __init__(self, weight: Tensor, bias: Tensor, example: Tensor) -> None:
        centre, spread = map(torch.from_numpy, centre_and_spread(example.numpy()))
        self._shift, self._stretch = -centre / spread, 1 / spread
        self._bias = bias + weight @ centre
        self._ahead = _RoundedMatrix(weight * spread)
        self.transposed = _RoundedMatrix(weight.T)

    def __call__(self, inputs: Tensor) -> Tensor:
        return _Product.apply(inputs, self)

    def product(self, inputs: Tensor) -> Tensor:
        return self._ahead(torch.addcmul(self._shift, inputs, self._stretch)).add_(self._bias)


class _Product(torch.autograd.Function):
    @staticmethod
    @overrides(check_signature=False)
    def forward(context: Any, inputs: Tensor, layer: IntegerLinear) -> Tensor:
        context.layer = layer
        return layer.product(inputs)

    @staticmethod
    @overrides(check_signature=False)
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return context.layer.transposed(gradient), None
