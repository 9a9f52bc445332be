"""Builds the `roberta` model. `__main__` lists the steps."""
