"""The default predictor of both models."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Optional

from allennlp.common import JsonDict
from allennlp.data import DatasetReader, Instance
from allennlp.models import Model
from allennlp.predictors import Predictor
from overrides import overrides

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin, Sentence
from ips_allennlp.formats import Writer, check_graphs_fit, from_record, load_record
from ips_allennlp.plugin.backend import TorchBackend
from ips_allennlp.plugin.modules.parser_model import ParserModel
from ips_allennlp.plugin.readers import CorpusReader, GraphsField
from ips_allennlp.runtime import Parser


class _Prediction(dict[str, Any]):
    """A parse as JSON, which remembers all that `dump_line` needs for other formats."""

    sentence: Sentence


class _Record(dict[str, Any]):
    """A line of input, which remembers where it stood."""

    origin: Origin


@Predictor.register("ips")
@Predictor.register("joint_stack_lstm")
class GraphPredictor(Predictor):
    """Takes `{"sentence": ...}` or `{"tokens": ..., "lemmas": ..., "pos": ...}`.

    # Parameters

    tasks : The tasks for input that names none; by default all.
    output_format : Any format that `ips convert` writes.
    spacy_model : The spaCy pipeline that splits and tags raw text.
    """

    def __init__(
        self,
        model: Model,
        dataset_reader: DatasetReader,
        frozen: bool = True,
        tasks: Optional[list[str]] = None,
        output_format: str = "json",
        spacy_model: Optional[str] = None,
    ) -> None:
        super().__init__(model, dataset_reader, frozen)
        if not isinstance(model, ParserModel) or not isinstance(dataset_reader, CorpusReader):
            raise InputError("this predictor needs a model and a reader of ips_allennlp")
        self._parser = Parser(TorchBackend(model, dataset_reader), spacy_model=spacy_model)
        self._tasks = tasks and self._parser.checked_tasks(tasks)
        self._output_format = output_format
        self._writer = Writer(output_format, are_parses=True)
        self._records = 0

    def predict(self, sentence: str, tasks: Optional[list[str]] = None) -> JsonDict:
        return self.predict_json({"sentence": sentence, "tasks": tasks})

    @overrides
    def load_line(self, line: str) -> JsonDict:
        # AllenNLP tells a predictor neither the file nor the blank lines that it skipped.
        self._records += 1
        origin = Origin("input record", self._records)
        try:
            record = _Record(load_record(line.lstrip("\ufeff")))
        except InputError as error:
            raise InputError(error.cause, origin.path, origin.line) from None
        record.origin = origin
        return record

    @overrides
    def dump_line(self, outputs: JsonDict) -> str:
        sentence = (
            outputs.sentence if isinstance(outputs, _Prediction) else from_record(outputs, Origin())
        )
        check_graphs_fit(
            list(sentence.graphs), self._output_format, "--predictor-args '{\"tasks\": [...]}'"
        )
        known = set(self._writer.losses)
        text = self._writer.dumps(sentence)
        # There is no hook at the end of the output, so each kind of loss is reported as it appears.
        if set(self._writer.losses) != known:
            self._writer.warn_of_losses()
        return text

    @overrides
    def predict_json(self, inputs: JsonDict) -> JsonDict:
        return self.predict_batch_json([inputs])[0]

    @overrides
    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        return self._predict(
            from_record(record, getattr(record, "origin", Origin())) for record in inputs
        )

    @overrides
    def predict_instance(self, instance: Instance) -> JsonDict:
        return self.predict_batch_instance([instance])[0]

    @overrides
    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        return self._predict(map(self._sentence_of, instances))

    def _sentence_of(self, instance: Instance) -> Sentence:
        """A corpus file is parsed for its own task, if the model has that one."""
        sentence: Sentence = instance["sentences"].metadata  # type: ignore[attr-defined]
        graphs = instance.fields.get("graphs")
        if (
            isinstance(graphs, GraphsField)
            and not self._tasks
            and set(graphs.golds) <= set(self._parser.tasks)
        ):
            return replace(sentence, tasks=tuple(graphs.golds))
        return sentence

    def _predict(self, sentences: Iterable[Sentence]) -> list[JsonDict]:
        predictions: list[JsonDict] = []
        for parse in self._parser.parse_sentences(sentences, self._tasks, facts=False):
            prediction = _Prediction(parse.to_json())
            prediction.sentence = parse
            predictions.append(prediction)
        return predictions
