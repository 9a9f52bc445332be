"""The commands that build the data and models in the package."""
