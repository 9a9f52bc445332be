"""Plot a training run's learning curves, and list them epoch by epoch."""

import argparse
import os
import sys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="RUN", help="the folder that allennlp train -s wrote")
    parser.add_argument(
        "-o", "--output", metavar="IMAGE", help=".png, .svg or .pdf; default: RUN/curves.png"
    )
    parser.add_argument("--no-plot", action="store_true", help="only print the table")


def run(options: argparse.Namespace) -> None:
    from ips_allennlp.analysis import curves_to_text, plot_curves, read_curves

    curves = read_curves(options.folder)
    print(curves_to_text(curves), end="", flush=True)
    if not options.no_plot:
        image = options.output or os.path.join(options.folder, "curves.png")
        plot_curves(curves, image)
        print(f"The plot is in {image}", file=sys.stderr)
