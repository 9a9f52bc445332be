"""Builds the starter model. `__main__` lists the steps."""
