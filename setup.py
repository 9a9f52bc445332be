"""The full build, which also trains. The one that only parses is built from slim/."""

import runpy

from setuptools import setup

setup(**runpy.run_path("scripts/distributions.py")["full"]())
