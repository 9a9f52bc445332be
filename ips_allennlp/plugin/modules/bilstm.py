"""A BiLSTM for padded batches."""

import torch
from allennlp.modules import InputVariationalDropout, Seq2SeqEncoder
from overrides import overrides
from torch import Tensor, nn

_LARGEST_INPUT = 4.0


def has_fast_bfloat16() -> bool:
    """Whether the CPU has instructions for bfloat16. Without them it is slower than float32."""
    return bool(getattr(getattr(torch, "cpu", None), "_is_avx512_bf16_supported", bool)())


@Seq2SeqEncoder.register("padded_bilstm")
class PaddedBiLstm(Seq2SeqEncoder):
    """A stacked BiLSTM that avoids packing, which rules out the fused CPU kernels.

    The backward direction reads each sentence reversed within its own length, so no
    direction reads padding before a word. With `bfloat16`, training runs in that precision
    on the CPUs that have instructions for it; parsing never does. With `for_integers` its input is
    clipped, so that an exported model can round it by a fixed scale.
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        dropout: float = 0.0,
        residual: bool = False,
        bfloat16: bool = False,
        for_integers: bool = False,
    ) -> None:
        super().__init__()
        # Of each LSTM in the order that they run. An LSTM's outputs lie within ±1.
        bounds = [_LARGEST_INPUT, *(layer if residual else 1 for layer in range(1, num_layers))]
        self.input_bounds = [bound for bound in bounds for _ in range(2)] * for_integers
        self.output_bound = float(num_layers if residual else 1)
        sizes = [input_size] + [2 * hidden_size] * (num_layers - 1)
        self._forwards, self._backwards = (
            nn.ModuleList(_lstm(size, hidden_size) for size in sizes) for _ in range(2)
        )
        self._dropout = InputVariationalDropout(dropout)
        self._residual = residual
        self._bfloat16 = bfloat16 and has_fast_bfloat16()
        self._input_size, self._hidden_size = input_size, hidden_size

    @overrides
    def get_input_dim(self) -> int:
        return self._input_size

    @overrides
    def get_output_dim(self) -> int:
        return 2 * self._hidden_size

    @overrides
    def is_bidirectional(self) -> bool:
        return True

    @overrides(check_signature=False)
    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        batch, length = mask.shape
        positions = torch.arange(length, device=mask.device)
        # (length * batch,): reverses each sentence and leaves its padding in place
        mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)
        mirror = (batch * mirror.t() + torch.arange(batch, device=mask.device)).flatten()

        def reverse(vectors: Tensor) -> Tensor:
            return vectors.flatten(0, 1).index_select(0, mirror).view(length, batch, -1)

        # (length, batch, input), as the kernels take it
        inputs = inputs.transpose(0, 1)
        if self.input_bounds:
            inputs = inputs.clamp(-_LARGEST_INPUT, _LARGEST_INPUT)
        for layer, (ahead, back) in enumerate(zip(self._forwards, self._backwards, strict=True)):
            dropped = inputs
            if layer and self.training:
                dropped = self._dropout(inputs.transpose(0, 1)).transpose(0, 1)
            with torch.autocast("cpu", torch.bfloat16, enabled=self._bfloat16 and self.training):
                directions = [ahead(dropped)[0], reverse(back(reverse(dropped))[0])]
            outputs = torch.cat(directions, -1).to(inputs.dtype)  # (length, batch, 2 * hidden)
            inputs = inputs + outputs if layer and self._residual else outputs
        return inputs.transpose(0, 1).contiguous() * mask.unsqueeze(-1)


def _lstm(input_size: int, hidden_size: int) -> nn.LSTM:
    lstm = nn.LSTM(input_size, hidden_size)
    with torch.no_grad():
        for name, parameter in lstm.named_parameters():
            if name.startswith("bias"):
                parameter.zero_()
            else:
                for gate in parameter.chunk(4):
                    nn.init.xavier_uniform_(gate)
    return lstm
