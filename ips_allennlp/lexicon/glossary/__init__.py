"""What tasks, labels, roles and senses mean, in plain words."""

from ips_allennlp.lexicon.glossary._entries import Entry
from ips_allennlp.lexicon.glossary._lookup import explain, explain_role, tasks

__all__ = ["Entry", "explain", "explain_role", "tasks"]
