"""Says what to install when a library that only some features need is missing."""

import sys
from importlib.util import find_spec

# By the module's name: what needs it, and its name for pip.
_OPTIONAL = {
    "delphin": ("converting Redwoods", "pydelphin"),
    "distributed": ("a cluster", "distributed"),
    "matplotlib": ("plotting", "matplotlib"),
    "onnx": ("exporting", "onnx"),
    "pandas": ("a DataFrame", "pandas"),
    "pyarrow": ("Parquet", "pyarrow"),
    "spacy": ("a spaCy pipeline", "spacy"),
}
_INSTALL_ALLENNLP = "pip install --no-deps allennlp==2.10.1"


def require(module: str) -> None:
    if not is_installed(module):
        purpose, package = _OPTIONAL[module]
        raise ModuleNotFoundError(
            f"{purpose} needs {package}. Install it with: pip install {package}", name=module
        )


def require_training() -> None:
    if advice := training_advice():
        raise ModuleNotFoundError(advice, name="allennlp")


def training_advice() -> str | None:
    """How to get torch and AllenNLP, unless both are there."""
    # Another project may have brought torch, but hardly fairscale, which only AllenNLP uses.
    if not all(map(is_installed, ("torch", "fairscale"))):
        return (
            "this needs torch and AllenNLP, which the slim build leaves out. Install the "
            f"full one: in a checkout of ips_allennlp, run: pip install . && {_INSTALL_ALLENNLP}"
        )
    if not is_installed("allennlp"):
        return f"AllenNLP is not installed. Install it with: {_INSTALL_ALLENNLP}"
    return None


def is_installed(module: str) -> bool:
    if module in sys.modules:
        return sys.modules[module] is not None
    return find_spec(module) is not None
