"""The three-branch MLP of section 3.2."""

from overrides import overrides
from torch import Tensor, nn


class ThreeBranchMlp(nn.Module):
    """The sum of a three-layer, a two-layer and a linear network, over concatenated parts.

    The branches' first layers are linear in the parts, so `project` maps each part alone,
    once, and `forward` takes the projections' sum.
    """

    def __init__(
        self, parts: dict[str, int], hidden_dim: int, output_dim: int, dropout: float
    ) -> None:
        super().__init__()
        self._sizes = [hidden_dim, hidden_dim, output_dim]
        self.width = sum(self._sizes)
        self.first = nn.ModuleDict(
            {
                name: nn.Linear(size, self.width, bias=not place)
                for place, (name, size) in enumerate(parts.items())
            }
        )
        # As if the parts were one input.
        bound = sum(parts.values()) ** -0.5
        for parameter in self.first.parameters():
            nn.init.uniform_(parameter, -bound, bound)
        self.middle = nn.Linear(hidden_dim, hidden_dim)
        self.deep_output = nn.Linear(hidden_dim, output_dim, bias=False)
        self.shallow_output = nn.Linear(hidden_dim, output_dim, bias=False)
        self._dropout = nn.Dropout(dropout)

    def project(self, part: str, vectors: Tensor) -> Tensor:
        """(..., part's size) -> (..., width)"""
        return self.first[part](vectors)

    @overrides(check_signature=False)
    def forward(self, projected: Tensor) -> Tensor:
        """(..., width) -> (..., output)"""
        deep, shallow, linear = projected.split(self._sizes, -1)
        deep = self._dropout(self.middle(self._dropout(deep.relu())).relu())
        shallow = self._dropout(shallow.relu())
        if self._sizes[2] == 1 and projected.dim() == 2:
            # ONNX Runtime writes one long row several times faster than one long column.
            row = self.deep_output.weight @ deep.t() + self.shallow_output.weight @ shallow.t()
            return row.view(-1, 1) + linear
        return self.deep_output(deep) + self.shallow_output(shallow) + linear
