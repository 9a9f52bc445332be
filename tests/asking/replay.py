"""Asking is tested on stored parses, so that a new model cannot break a rule's test.

A new sentence is parsed by the model and added to its file when IPS_STORE_PARSES is set.
"""

import gzip
import json
import os
from dataclasses import replace
from functools import cache
from pathlib import Path

import ips_allennlp
from benchmarks.stored import _record, _sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.models import BUNDLED
from ips_allennlp.runtime import Parser
from tests.entities.scripted import Scripted


class Replay:
    tasks = ("srl", "syntax")
    limits = Limits()
    has_confidence = True
    concurrency = 1

    def __init__(self, model):
        self._model, self.languages = model, BUNDLED[model].languages
        self.parsed = []

    def missing_tags(self, sentence):
        return []

    def parse(self, sentences, tasks):
        self.parsed += (one.text for one in sentences)
        return list(map(self._parse, sentences))

    def _parse(self, sentence):
        records, key = _records(self._model), " ".join(sentence.tokens)
        if key not in records:
            assert "IPS_STORE_PARSES" in os.environ, f"run once with IPS_STORE_PARSES=1: {key}"
            records[key] = _record(_backend(self._model).parse([sentence], [self.tasks])[0])
            text = json.dumps(records, sort_keys=True, indent=0)
            _path(self._model).write_bytes(gzip.compress(text.encode(), mtime=0))
        own = _sentence(records[key])
        fields = ("lemmas", "pos", "graphs", "columns", "names")
        return replace(sentence, **{name: getattr(own, name) for name in fields})


def _path(model):
    return Path(__file__).with_name(f"{model}.json.gz")


@cache
def _records(model):
    return json.loads(gzip.decompress(_path(model).read_bytes())) if _path(model).exists() else {}


@cache
def _backend(model):
    return ips_allennlp.load(model)._backend


def replaying(*groups, model="starter", backend=None, **options):
    """The words of each group corefer."""
    return Parser(backend or Replay(model), coreference=Scripted(*groups), **options)
