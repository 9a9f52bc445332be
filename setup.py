import shutil
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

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


class BuildWithTemplates(build_py):
    """Puts what `ips init` writes into the package."""

    def run(self) -> None:
        super().run()
        templates = Path(self.build_lib, "ips_allennlp", "_templates")
        shutil.rmtree(templates, ignore_errors=True)
        for name in ("training_configs", "fixtures"):
            shutil.copytree(name, templates / name)


setup(
    name="ips_allennlp",
    version="0.1.0",
    description="Semantic dependency parsing for AllenNLP",
    long_description=Path("README.md").read_text("utf-8"),
    long_description_content_type="text/markdown",
    license="Apache-2.0",
    python_requires=">=3.10",
    packages=find_packages(include=["ips_allennlp", "ips_allennlp.*"]),
    package_data={"ips_allennlp": ["py.typed", "starter/*"]},
    install_requires=[
        "conllu>=4.5",
        "networkx",
        "numpy",
        "overrides>=7",
        "scipy",
        "tqdm",
        'allennlp==2.10.1; python_version < "3.11"',
        'numpy<2; python_version < "3.11"',
        *(f'{requirement}; python_version >= "3.11"' for requirement in FOR_ALLENNLP),
    ],
    extras_require={
        "plots": ["matplotlib>=3.6"],
        "dask": ["dask[distributed]"],
        "test": ["hypothesis", "mypy", "pytest", "ruff"],
    },
    entry_points={
        "console_scripts": ["ips = ips_allennlp.cli:main"],
        "spacy_factories": ["ips = ips_allennlp.spacy_component:make_ips"],
    },
    cmdclass={"build_py": BuildWithTemplates},
)
