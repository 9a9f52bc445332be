"""The slim build: `pip install ./slim` parses without torch, AllenNLP or spaCy."""

import os
import runpy
import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.sdist import sdist

# This file is in slim/ in a checkout, and at the top in the slim source distribution.
if not Path("ips_allennlp").is_dir():
    os.chdir("..")


class SlimSource(sdist):
    """A source distribution whose own setup.py is this file."""

    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, files)
        # The tree's files are hard links, so writing to one would change the checkout.
        Path(base_dir, "setup.py").unlink()
        shutil.copy("slim/setup.py", base_dir)


arguments = runpy.run_path("scripts/distributions.py")["slim"]()
arguments["cmdclass"]["sdist"] = SlimSource
setup(**arguments)
