"""Makes every corpus that the recipes read, and prints the commands that fetch what it lacks."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from recipes.corpora.building import Builder
from recipes.corpora.catalogue import OUTPUTS


def main(arguments: Sequence[str] | None = None) -> int:
    names = list(dict.fromkeys(one.corpus for one in OUTPUTS))
    parser = argparse.ArgumentParser(prog="python -m recipes.corpora", description=__doc__)
    parser.add_argument("checkouts", metavar="CHECKOUTS", type=Path, help="has the sources")
    parser.add_argument("corpora", metavar="CORPORA", type=Path, help="the folder to write to")
    parser.add_argument("--only", nargs="+", choices=names, metavar="NAME", help=", ".join(names))
    options = parser.parse_args(arguments)
    builder = Builder(options.checkouts, options.corpora)
    try:
        for output in OUTPUTS:
            if output.corpus in (options.only or names):
                print(f"{output.name}: {builder.build(output)}", file=sys.stderr, flush=True)
    except OSError as error:
        parser.exit(2, f"{parser.prog}: error: {error}\n")
    # Standard output has nothing else, so that it can be saved as a script.
    if commands := list(builder.commands()):
        print("# Fetch what is missing with these commands, and then run this again.")
        print(*commands, sep="\n")
    return 1 if builder.faults else 0


if __name__ == "__main__":
    sys.exit(main())
