"""A run that starts from an archive: its config, its vocabulary and its first weights."""

import copy
import logging
import os
from collections.abc import Iterable
from typing import Any, Optional

import torch
from allennlp.common import Lazy, Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.params import remove_keys_from_params
from allennlp.data import Instance, Vocabulary
from allennlp.modules import Embedding
from allennlp.training import GradientDescentTrainer, TrainerCallback
from overrides import overrides
from torch import nn

from ips_allennlp.plugin.archives import is_config_of, load_model, located, read_config
from ips_allennlp.plugin.ips.model import IpsParser
from ips_allennlp.plugin.modules import from_all_workers
from ips_allennlp.plugin.modules.parser_model import ParserModel
from ips_allennlp.plugin.readers import transformer_files
from ips_allennlp.plugin.readers.namespaces import UNKNOWN, entries
from ips_allennlp.plugin.training._console import console, scores_line
from ips_allennlp.plugin.training._trainer import TrainerAdapter, Weights
from ips_allennlp.plugin.training.rehearsal import is_rehearsed

logger = logging.getLogger(__name__)

_TRIAL_BATCHES = 8
# A task that is learnt from few sentences misses far more arcs than it invents.
_NULL_MARGIN = 1.0


def complete_from_archive(config: dict[str, Any]) -> str | None:
    """Rewrites a config whose model is one of ours `from_archive`, and gives that archive's path.

    AllenNLP's own `from_archive` cannot add labels or tasks, and its result needs the first
    archive for ever. The rewritten config names the parser itself.
    """
    model = config.get("model")
    if not isinstance(model, dict) or model.get("type") != "from_archive":
        return None
    if not (archive := model.get("archive_file")):
        return None
    source = read_config(archive)
    if not is_config_of(source, ParserModel):
        return None

    remove_keys_from_params(Params(source["model"]))
    for section in transformer_files.transformer_sections(source["model"]):
        section["load_weights"] = False
    changes = {key: value for key, value in model.items() if key not in ("type", "archive_file")}
    config["model"] = {**source["model"], **changes}

    reader = source.get("validation_dataset_reader") or source["dataset_reader"]
    reader = {key: value for key, value in reader.items() if key != "max_instances"}
    given = config.get("dataset_reader") or {}
    if given.get("type") in (None, "rehearsal"):
        rehearsal = {"archive": archive} if "type" in given else {}
        if rehearsal and source["model"]["type"] != "ips":
            raise ConfigurationError(
                f"{archive} holds the joint parser, and this config is for IPS. Give "
                'joint_stack_lstm.jsonnet a model of type "from_archive" instead'
            )
        if rehearsal:
            # A named graph, as in the output of `ips parse`, trains the task of that name.
            reader["all_graphs"] = True
        config["dataset_reader"] = {**copy.deepcopy(reader), "training": True, **rehearsal, **given}
        given = config.get("validation_dataset_reader") or {}
        config["validation_dataset_reader"] = {**reader, "training": False, **given}

    config["vocabulary"] = {
        "type": "extend_archive",
        "archive": archive,
        "additions": config.get("vocabulary") or {},
        **{
            key: token
            for key, token in (source.get("vocabulary") or {}).items()
            if key in ("padding_token", "oov_token")
        },
    }
    trainer = config.setdefault("trainer", {})
    start = {"type": "start_from_archive", "archive": archive}
    trainer["callbacks"] = [start, *(trainer.get("callbacks") or [])]
    return os.fspath(located(archive))


@Vocabulary.register("extend_archive", constructor="extending")
class ExtendedVocabulary(Vocabulary):
    """An archive's vocabulary, with each namespace's `additions` after its old entries."""

    @classmethod
    def extending(
        cls,
        archive: str,
        instances: Iterable[Instance],
        additions: Lazy[Vocabulary],
        padding_token: Optional[str] = None,
        oov_token: Optional[str] = None,
    ) -> Vocabulary:
        """The two tokens are the archive's own. They stand in the config for loading's sake."""
        model, _ = load_model(archive)
        vocab, new = model.vocab, additions.construct(instances=instances)
        for namespace in sorted(new.get_namespaces()):
            added = entries(new, namespace)
            is_padded = bool(added) and new.is_padded(namespace)
            known = vocab.get_token_to_index_vocabulary(namespace) if added else {}
            added = [entry for entry in added[2 * is_padded :] if entry not in known]
            if is_padded or isinstance(model, IpsParser):
                vocab.add_tokens_to_namespace(added, namespace)
            elif added:
                logger.warning(
                    "the joint parser cannot add labels, and will not learn %d new %s, such as %r",
                    *(len(added), namespace, added[0]),
                )
        return vocab


@TrainerCallback.register("start_from_archive")
class StartFromArchive(TrainerCallback):
    """Gives the model an archive's weights, where it may have more words, labels and tasks."""

    def __init__(self, serialization_dir: str, archive: str) -> None:
        super().__init__(serialization_dir)
        self._archive = archive

    @overrides
    def on_start(
        self, trainer: GradientDescentTrainer, is_primary: bool = True, **kwargs: Any
    ) -> None:
        super().on_start(trainer, is_primary, **kwargs)
        run, model = TrainerAdapter(trainer), trainer.model
        source, _ = load_model(self._archive)
        new_tasks = []
        if isinstance(model, IpsParser):
            new_tasks = [task for task in model.tasks if task not in source.tasks]
            for task in new_tasks:
                model.head(task).null_margin = _NULL_MARGIN
            # Such a head would only fit itself to a few sentences. Frozen, it steadies the encoder.
            for task in _rehearsed_tasks(trainer):
                model.head(task).requires_grad_(False)
        if run.is_recovered:
            return
        run.restart_from(_carried_over(source.state_dict(), model))
        for task in new_tasks:
            donor = _adopt_closest_selector(trainer, task, source.tasks)
            console.info("%s is a new task. Its arcs start from those of %s.", task, donor)
            run.restart_from(model.state_dict())
        if run.has_validation_data:
            console.info("%-9s %s", "at first", scores_line(run.validate_now()))


def _rehearsed_tasks(trainer: GradientDescentTrainer) -> set[str]:
    loader: Any = trainer.data_loader
    found = {
        task
        for batch in loader
        for task, targets in batch["graphs"].items()
        if any(map(is_rehearsed, targets["gold"]))
    }
    return set().union(*from_all_workers(found))


def _carried_over(old: Weights, model: nn.Module) -> Weights:
    """The model's weights with the old values. A vocabulary grows only at its end."""
    tables = {
        f"{name}.weight"
        for name, module in model.named_modules()
        if isinstance(module, (Embedding, nn.Embedding))
    }
    parameters = dict(model.named_parameters())
    weights = {name: tensor.clone() for name, tensor in model.state_dict().items()}
    for name, before in old.items():
        after = weights.get(name)
        if after is None or after.shape[1:] != before.shape[1:] or after.numel() < before.numel():
            raise ConfigurationError(
                f"the model's settings do not fit the archive's weights, first at {name}"
            )
        if after.shape == before.shape:
            after.copy_(before)
            continue
        # So nothing changes until training does: a new word begins as the unknown one, and a
        # new label with the average score, which is never the best.
        if name in parameters:
            after.copy_(before[UNKNOWN] if name in tables else before.mean(0))
        after[: len(before)] = before
    return weights


def _adopt_closest_selector(trainer: GradientDescentTrainer, task: str, donors: list[str]) -> str:
    """Copies to a new task the selection model with the least loss on the task's training data."""
    model: Any = trainer.model
    losses = dict.fromkeys(donors, 0.0)
    batches: list[Any] = []
    # The loop does not stop early, because the workers of a distributed run go through it in step.
    loader: Any = trainer.data_loader
    for batch in loader:
        if task in batch["graphs"] and len(batches) < _TRIAL_BATCHES:
            batches.append({**batch, "graphs": {task: batch["graphs"][task]}})
    selector = model.head(task).selector
    model.train()
    for donor in donors:
        selector.load_state_dict(model.head(donor).selector.state_dict())
        with torch.no_grad():
            losses[donor] = sum(model(**batch)["loss"].item() for batch in batches)
    everyones = from_all_workers(losses)
    closest = min(donors, key=lambda donor: sum(own[donor] for own in everyones))
    selector.load_state_dict(model.head(closest).selector.state_dict())
    return closest
