"""The trained English model in the package. README.md here is its model card."""

import os

PATH = os.path.join(os.path.dirname(__file__), "model.tar.gz")
# Wherever a model's path is expected, this plain word stands for the starter.
NAME = "starter"
