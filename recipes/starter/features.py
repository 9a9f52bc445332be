"""The teacher's input: a frozen RoBERTa's vectors, computed once for each sentence and stored.

Fine-tuning would cost three such passes an epoch, which is more than a CPU can afford.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy
import torch
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers.token_indexer import IndexedTokenList
from allennlp.modules import TokenEmbedder
from overrides import overrides
from torch import Tensor, nn
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from ips_allennlp.core.batching import batches_by_length
from ips_allennlp.plugin.modules.bilstm import has_fast_bfloat16
from ips_allennlp.text import plain_spelling

_ENCODER = "FacebookAI/roberta-base"
# The middle layers know the most syntax, and stopping there saves a third of the time.
_FIRST_LAYER, _LAST_LAYER = 4, 8
_WIDTH = 768
_ROW_BYTES = 2 * _WIDTH
# The encoder was trained on running text, where no space comes before these.
_ATTACHED = {*".,;:!?)]%", "'s", "n't", "'re", "'ve", "'ll", "'d", "'m"}


def _first_rows(folder: Path) -> dict[tuple[str, ...], int]:
    with (folder / "index.jsonl").open() as lines:
        return {tuple(words): row for row, words in map(json.loads, lines)}


_cached_first_rows = cache(_first_rows)


def store_features(sentences: Iterable[Sequence[str]], folder: Path) -> None:
    """Appends the sentences that `folder` lacks, so a run that was killed goes on."""
    folder.mkdir(exist_ok=True)
    (folder / "index.jsonl").touch()
    spelled = {tuple(map(plain_spelling, words)) for words in sentences}
    missing = sorted(spelled - _first_rows(folder).keys())
    tokenizer = AutoTokenizer.from_pretrained(_ENCODER)
    encoder = AutoModel.from_pretrained(
        _ENCODER, num_hidden_layers=_LAST_LAYER, add_pooling_layer=False
    ).to(torch.bfloat16 if has_fast_bfloat16() else torch.float32)
    pieces = [_pieces(words, tokenizer) for words in missing]
    batches = batches_by_length([len(ids) for ids, _ in pieces], 1500)
    with (folder / "rows.f16").open("ab") as rows, (folder / "index.jsonl").open("a") as index:
        rows.write(bytes(-rows.tell() % _ROW_BYTES))
        for batch in tqdm(batches, mininterval=30):
            inputs = tokenizer.pad(
                {"input_ids": [pieces[i][0] for i in batch]}, return_tensors="pt"
            )
            with torch.inference_mode():
                layers = encoder(**inputs, output_hidden_states=True).hidden_states
            # (batch, pieces, width)
            mixed = torch.stack(layers[_FIRST_LAYER:]).float().mean(0).numpy()
            entries = []
            for place, vectors in zip(batch, mixed, strict=True):
                starts = pieces[place][1]
                sums = numpy.add.reduceat(vectors[: starts[-1]], starts[:-1])
                entries.append(json.dumps([rows.tell() // _ROW_BYTES, missing[place]]) + "\n")
                rows.write((sums / numpy.diff(starts)[:, None]).astype(numpy.float16).tobytes())
            rows.flush()
            index.write("".join(entries))
            index.flush()


def _pieces(words: Sequence[str], tokenizer: AutoTokenizer) -> tuple[list[int], list[int]]:
    """The piece ids, and where each word's pieces begin, followed by where the last ones end."""
    spaced = [
        word if not place or word in _ATTACHED else " " + word for place, word in enumerate(words)
    ]
    ids, starts = [tokenizer.bos_token_id], []
    for own in tokenizer(spaced, add_special_tokens=False)["input_ids"]:
        starts.append(len(ids))
        # A long URL would otherwise overrun the encoder's 512 positions.
        ids += own[:6]
    return [*ids, tokenizer.eos_token_id], [*starts, len(ids)]


@TokenIndexer.register("stored_features")
class StoredFeaturesIndexer(TokenIndexer):
    """Each word's row in the store."""

    def __init__(self, folder: str) -> None:
        super().__init__()
        self._folder = Path(folder)

    @overrides
    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        pass

    @overrides
    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> IndexedTokenList:
        first = _cached_first_rows(self._folder)[tuple(token.ensure_text() for token in tokens)]
        return {"rows": list(range(first, first + len(tokens)))}


@TokenEmbedder.register("stored_features")
class StoredFeatures(TokenEmbedder):
    """Reads the rows, standardizes them and projects them."""

    def __init__(self, folder: str, output_dim: int, dropout: float) -> None:
        super().__init__()
        path = Path(folder, "rows.f16")
        shape = path.stat().st_size // _ROW_BYTES, _WIDTH
        self._rows = numpy.fromfile(path, numpy.float16, shape[0] * _WIDTH).reshape(shape)
        # A few of RoBERTa's dimensions are a hundred times the size of the rest.
        sample = torch.tensor(self._rows[:: max(1, shape[0] // 20_000)]).float()
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("deviation", sample.std(0))
        self._projection = nn.Sequential(nn.Dropout(dropout), nn.Linear(_WIDTH, output_dim))
        self._output_dim = output_dim

    @overrides
    def get_output_dim(self) -> int:
        return self._output_dim

    @overrides(check_signature=False)
    def forward(self, rows: Tensor) -> Tensor:
        """(batch, words) -> (batch, words, output)"""
        features = torch.from_numpy(self._rows[rows.cpu().numpy()]).to(self.mean)
        return self._projection((features - self.mean) / self.deviation)
