"""The slim and the full build, as arguments of `setuptools.setup`, for the repository's root.

They hold the same files and differ only in what they require. Both have one name, so pip replaces
one with the other, and no file ever has two owners.
"""

import re
import shutil
from pathlib import Path
from typing import Any

from setuptools import find_packages
from setuptools.command.build_py import build_py

PACKAGE = "ips_allennlp"

# `scripts/check_lowest.py` runs the slim build with exactly these lower bounds.
RUNTIME = [
    "conllu>=4.5",
    "huggingface_hub>=0.10",
    "loky>=3.4.1",
    "msgspec>=0.18.5",
    "networkx>=2.8",
    "numpy>=1.23.2",
    "onnxruntime>=1.20",
    "overrides>=7",
    "platformdirs>=3",
    # Version 0.4 takes four times the memory, and five times as long to load.
    "py3langid>=0.2.2,<0.4",
    "python-dateutil>=2.9.0.post0",
    "safetensors>=0.4",
    "text2num>=3.1",
    # Version 1 has another API: its Tokenizer neither encodes nor has `no_padding`.
    'tokenizers>=0.12.1,<1; python_version < "3.11"',
    'tokenizers>=0.13.2,<1; python_version >= "3.11"',
    'tomli>=2; python_version < "3.11"',
    "tqdm>=4.64",
    "wcwidth>=0.3.5",
]

# For the files that users have. Each is imported only when such a file is met.
RUNTIME += [
    "compressed-rtf>=1.0.7",
    "lxml>=5.3",
    "mammoth>=1.11",
    "markdown-it-py>=3",
    "mdit-py-plugins>=0.4.2",
    "olefile>=0.47",
    "pypdfium2>=5",
    "python-oxmsg>=0.0.2",
    "PyYAML>=6.0.1",
    "selectolax>=0.4.6",
    "striprtf>=0.0.26",
    "trafilatura>=2",
    "w3lib>=2.1",
]

# AllenNLP's own pins have no wheels after Python 3.10. There it is installed with --no-deps,
# and these are what it really needs.
FOR_ALLENNLP = [
    "base58",
    "cached-path>=1.6",
    "dill",
    "fairscale==0.4.13",
    "h5py",
    "jsonnet",
    "lmdb",
    "more-itertools",
    "nltk",
    "scikit-learn",
    "sentencepiece",
    "spacy>=3.8,<4",
    "tensorboardX",
    "termcolor",
    "torch>=2.4",
    "torchvision",
    "transformers>=4.41,<4.50",
]

TRAINING = [
    'backports.tarfile; python_full_version < "3.11.4"',
    "onnx",
    'allennlp==2.10.1; python_version < "3.11"',
    'numpy<2; python_version < "3.11"',
    *(f'{requirement}; python_version >= "3.11"' for requirement in FOR_ALLENNLP),
]

EXTRAS = {
    "dask": ["dask[distributed]"],
    "parquet": ["pyarrow>=16"],
    "plots": ["matplotlib>=3.6"],
    "redwoods": ["pydelphin>=1.9"],
    "serve": ["starlette>=0.27", "swagger-ui-py>=23.9.23", "uvicorn>=0.22"],
}

FULL_EXTRAS = {
    "recipes": [
        *("babel", "faker", "joblib", "mwparserfromhell", "scikit-learn", "scipy"),
        *("simplemma>=2", "wordfreq"),
    ],
    "test": [
        *("build", "hypothesis", "import-linter", "mypy", "pytest", "pytest-xdist", "ruff"),
        *("pandas", "playwright", "rdflib", "udtools"),
        *(requirement for extra in EXTRAS.values() for requirement in extra),
    ],
}


class BuildWithTemplates(build_py):
    """Puts what `ips init` writes into the package."""

    def run(self) -> None:
        # An earlier build would leave modules that have since been removed.
        shutil.rmtree(Path(self.build_lib, PACKAGE), ignore_errors=True)
        super().run()
        for name in ("training_configs", "fixtures"):
            shutil.copytree(name, Path(self.build_lib, PACKAGE, "_templates", name))


def full() -> dict[str, Any]:
    return {
        **_common(),
        "version": _version(),
        "description": "Semantic dependency parsing for AllenNLP",
        "install_requires": RUNTIME + TRAINING,
        "extras_require": EXTRAS | FULL_EXTRAS,
    }


def slim() -> dict[str, Any]:
    return {
        **_common(),
        # pip leaves a version alone that is installed already, so the two must differ.
        "version": f"{_version()}+slim",
        "description": "Semantic dependency parsing without torch or AllenNLP",
        "install_requires": RUNTIME,
        "extras_require": EXTRAS,
    }


def _version() -> str:
    source = Path(PACKAGE, "core", "version.py").read_text("utf-8")
    return re.findall(r'VERSION = "(.+)"', source)[0]


def _common() -> dict[str, Any]:
    data = [
        path.relative_to(PACKAGE).as_posix()
        for path in Path(PACKAGE).rglob("[!.]*")
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ]
    return {
        "name": PACKAGE,
        "long_description": Path("README.md").read_text("utf-8"),
        "long_description_content_type": "text/markdown",
        "license": "Apache-2.0",
        "python_requires": ">=3.10",
        "packages": find_packages(include=[PACKAGE, f"{PACKAGE}.*"]),
        "package_data": {PACKAGE: data},
        "entry_points": {
            "console_scripts": ["ips = ips_allennlp.cli:main"],
            "spacy_factories": ["ips = ips_allennlp.spacy_component:make_ips"],
        },
        "cmdclass": {"build_py": BuildWithTemplates},
    }
