"""The two distributions, as arguments of `setuptools.setup`, for the repository's root folder.

They hold the same files and differ only in what they require. So either can be installed over
the other, and the code is always that of one version.
"""

import shutil
from pathlib import Path
from typing import Any

from setuptools import find_packages
from setuptools.command.build_py import build_py

PACKAGE = "ips_allennlp"

RUNTIME = [
    "conllu>=4.5",
    "msgspec>=0.18",
    "networkx",
    "numpy",
    "onnxruntime>=1.20",
    "overrides>=7",
    "tqdm",
    "wcwidth",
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
    "plots": ["matplotlib>=3.6"],
    "redwoods": ["pydelphin>=1.9"],
    "serve": ["fastapi", "uvicorn"],
    # A transformer model that was exported needs this to split words into pieces.
    "tokenizers": ["tokenizers"],
}

FULL_EXTRAS = {
    "dask": ["dask[distributed]"],
    "recipes": ["scikit-learn", "wordfreq"],
    "test": [
        *("build", "hypothesis", "import-linter", "mypy", "pytest", "pytest-xdist", "ruff"),
        *("pandas", "playwright", "udtools"),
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
        "name": PACKAGE,
        "description": "Semantic dependency parsing for AllenNLP",
        "install_requires": RUNTIME + TRAINING,
        "extras_require": EXTRAS | FULL_EXTRAS,
    }


def slim() -> dict[str, Any]:
    return {
        **_common(),
        "name": f"{PACKAGE}_slim",
        "description": "Semantic dependency parsing without torch or AllenNLP",
        "install_requires": RUNTIME,
        "extras_require": EXTRAS,
    }


def _common() -> dict[str, Any]:
    data = [
        path.relative_to(PACKAGE).as_posix()
        for path in Path(PACKAGE).rglob("[!.]*")
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ]
    return {
        "version": "0.1.0",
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
