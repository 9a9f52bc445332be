"""A frozen RoBERTa or XLM-RoBERTa under low-rank adapters, as a token embedder."""

import json
import re
from typing import Any

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import TokenEmbedder
from overrides import overrides
from safetensors import safe_open
from torch import Tensor, nn

from ips_allennlp.models.bases import CONFIG, WEIGHTS, Base
from ips_allennlp.plugin.modules._integers import IntegerLinear, has_integer_products
from ips_allennlp.plugin.modules._roberta import AdaptedLinear, Embeddings, Layer
from ips_allennlp.plugin.modules.bilstm import has_fast_bfloat16
from ips_allennlp.runtime import NO_PIECE, packed
from ips_allennlp.runtime.merging import base_reader

_LEARNT = re.compile(r"(^mix|\.down|\.up)$")
# Sentences, words and pieces a word, of the made-up text that shows the layers' ranges.
_EXAMPLE_SHAPE = (12, 24, 1)
# A base numbers its pieces by their frequency, after a few marks.
_COMMON_PIECES = (4, 2000)


@TokenEmbedder.register("adapted_transformer")
class AdaptedTransformer(TokenEmbedder):
    """Gives each word the mean of its pieces, in a learnt mix of the adapted layers.

    Archives and checkpoints hold only what it learns. The rest is read from `base` each time.

    # Parameters

    base : A name on Hugging Face's hub, or a folder with `config.json`, `model.safetensors` and
        `tokenizer.json`.
    layers : How many of the base's layers run. The last ones serve its masked-word task most.
    frozen_layers : The lowest layers have no adapters, so that no gradient passes through them.
    rank : Of the adapters.
    bfloat16 : Trains in that precision on the CPUs that have instructions for it.
    int8 : Trains with the base in 8-bit integers on x86 CPUs, and there overrules `bfloat16`.
        Validation and parsing through torch stay exact.
    """

    def __init__(
        self,
        base: str,
        layers: int,
        frozen_layers: int = 0,
        rank: int = 32,
        dropout: float = 0.1,
        bfloat16: bool = False,
        int8: bool = False,
    ) -> None:
        super().__init__()
        self._is_to_be_rounded = int8 and has_integer_products()
        self._bfloat16 = bfloat16 and has_fast_bfloat16() and not self._is_to_be_rounded
        self.base = Base.named(base)
        self.config = config = json.loads(self.base.file(CONFIG).read_bytes())
        if config.get("model_type") not in ("roberta", "xlm-roberta"):
            raise ConfigurationError(f"{base} is neither a RoBERTa nor an XLM-RoBERTa")
        if not 0 <= frozen_layers < layers <= config["num_hidden_layers"]:
            raise ConfigurationError(
                f"{base} has {config['num_hidden_layers']} layers; `layers` cannot be more, and "
                "must be above `frozen_layers`"
            )
        self.embeddings = Embeddings(config)
        self.layers = nn.ModuleList(
            Layer(config, 0, 0) if number < frozen_layers else Layer(config, rank, dropout)
            for number in range(layers)
        )
        # It starts with the upper layers weighing most.
        self.mix = nn.Parameter(torch.linspace(-2, 0, layers - frozen_layers))
        self._width = config["hidden_size"]
        self.marks = config["bos_token_id"], config["eos_token_id"]
        self.window = config["max_position_embeddings"] - config["pad_token_id"] - 3
        with safe_open(self.base.file(WEIGHTS), "pt") as published:
            tensor = base_reader(published)
            for name, parameter in self._base_parameters().items():
                parameter.requires_grad_(False).copy_(tensor(name))
        self._register_state_dict_hook(_without_base)

    def _base_parameters(self) -> dict[str, nn.Parameter]:
        return {name: one for name, one in self.named_parameters() if not _LEARNT.search(name)}

    @overrides(check_signature=False)
    def _load_from_state_dict(self, state: dict[str, Tensor], prefix: str, *others: Any) -> None:
        state.update({prefix + name: one for name, one in self._base_parameters().items()})
        super()._load_from_state_dict(state, prefix, *others)

    @overrides
    def get_output_dim(self) -> int:
        return self._width

    @overrides(check_signature=False)
    def forward(self, pieces: Tensor) -> Tensor:
        """(batch, words, pieces a word) -> (batch, words, width)"""
        if self.training and self._is_to_be_rounded and pieces.is_cpu:
            self._round_the_base()
        layout = packed(pieces.cpu().numpy(), *self.marks, self.window)
        *inputs, of_words = (torch.from_numpy(array).to(pieces.device) for array in layout)
        with torch.autocast("cpu", torch.bfloat16, enabled=self._bfloat16 and self.training):
            states = self.encode(*inputs).index_select(0, of_words)
        counts = (pieces != NO_PIECE).sum(2).flatten()  # (batch * words,)
        owners = torch.repeat_interleave(counts, output_size=len(of_words))
        sums = states.new_zeros(len(counts), self._width).index_add(0, owners, states)
        return (sums / counts.clamp(min=1).unsqueeze(1)).view(*pieces.shape[:2], -1)

    def linear_inputs(self, pieces: Tensor) -> dict[str, Tensor]:
        """What each linear layer reads of these words, without dropout: (pieces, features)."""
        found: dict[str, Tensor] = {}
        hooks = [
            layer.register_forward_pre_hook(lambda _, own, name=name: found.update({name: own[0]}))
            for name, layer in self.named_modules()
            if isinstance(layer, AdaptedLinear)
        ]
        was_training = self.training
        with torch.no_grad():
            self.eval()(pieces)
        self.train(was_training)
        for hook in hooks:
            hook.remove()
        return found

    def _round_the_base(self) -> None:
        """It waits for the first step, so that a model which only parses never pays for it."""
        first, last = _COMMON_PIECES
        last, chance = min(last, self.config["vocab_size"]), torch.Generator().manual_seed(0)
        example = torch.randint(first, last, _EXAMPLE_SHAPE, generator=chance)
        for name, rows in self.linear_inputs(example).items():
            layer: Any = self.get_submodule(name)
            layer.in_integers = IntegerLinear(layer.weight, layer.bias, rows)
        self._is_to_be_rounded = False

    def encode(
        self, ids: Tensor, positions: Tensor, grid: Tensor, is_filled: Tensor, cells: Tensor
    ) -> Tensor:
        """The fields of `Packed` -> (pieces, width)"""
        states, outputs = self.embeddings(ids, positions), []
        for layer in self.layers:
            states = layer(states, grid, is_filled, cells)
            outputs.append(states)
        weighted = zip(self.mix.softmax(0), outputs[-len(self.mix) :], strict=True)
        return sum((weight * own for weight, own in weighted), states.new_zeros(()))


def _without_base(module: nn.Module, state: dict[str, Tensor], prefix: str, _: Any) -> None:
    for name, _parameter in module.named_parameters():
        if not _LEARNT.search(name):
            del state[prefix + name]
