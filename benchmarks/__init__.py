"""One experiment a module: python -m benchmarks.NAME --help"""
