"""Makes the corpora that the recipes read from their public sources. Each source has a file."""
