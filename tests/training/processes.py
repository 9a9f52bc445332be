"""Real training processes, which a server forks so that each need not import AllenNLP again."""

import multiprocessing
from functools import partial

import torch.multiprocessing

from tests.runs import train

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["tests.runs", "tests.training.saboteur"])


def _train(settings, run, **options):
    # The workers of a distributed run are forked too.
    torch.multiprocessing.spawn = partial(
        torch.multiprocessing.start_processes, start_method="fork"
    )
    train(settings, run, **options)


def run_process(settings, run, **options):
    process = PROCESSES.Process(target=_train, args=(settings, run), kwargs=options)
    process.start()
    process.join(300)
    return process.exitcode
