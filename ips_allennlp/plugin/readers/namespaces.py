"""The vocabulary's namespaces. Those that end in `labels` have no padding or unknown entry."""

from allennlp.data import Vocabulary

from ips_allennlp.transitions import Kind

TASKS = "task_labels"
POS_TARGETS = "pos_labels"
UPOS_TARGETS = "upos_labels"
LEMMA_RULES = "lemma_rule_labels"
NAME_TAGS = "name_labels"
# The target that torch's cross-entropy ignores: padding, or a label that training never saw.
IGNORED = -100
# The unknown word's index, in every padded namespace of a vocabulary that AllenNLP builds.
UNKNOWN = 1

# The joint parser's.
SYNTAX_LABELS, ROLE_LABELS, SENSES = "syntax_labels", "role_labels", "sense_labels"
ACTION_LABELS = {
    Kind.S_LEFT: SYNTAX_LABELS,
    Kind.S_RIGHT: SYNTAX_LABELS,
    Kind.S_LEFT_ROOT: "root_labels",
    Kind.M_LEFT: ROLE_LABELS,
    Kind.M_RIGHT: ROLE_LABELS,
    Kind.M_SELF: ROLE_LABELS,
}


def sense_entry(lemma: str, sense: str) -> str:
    return f"{lemma}\t{sense}"


def arc_labels(task: str) -> str:
    return f"{task}_arc_labels"


def frames(task: str) -> str:
    return f"{task}_frame_labels"


def senses(task: str) -> str:
    return f"{task}_sense_labels"


def column(name: str) -> str:
    return f"{name}_column_labels"


def is_column(namespace: str) -> bool:
    return namespace.endswith(column(""))


def entries(vocab: Vocabulary, namespace: str) -> list[str]:
    if namespace not in vocab.get_namespaces():
        return []
    by_index = vocab.get_index_to_token_vocabulary(namespace)
    return [by_index[index] for index in range(len(by_index))]


def indices(vocab: Vocabulary, namespace: str, values: list[str]) -> list[int]:
    known = vocab.get_token_to_index_vocabulary(namespace) if values else {}
    return [known.get(value, IGNORED) for value in values]
