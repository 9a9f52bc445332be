"""IPS against other parsers, on the same data, encoder and trainer."""
