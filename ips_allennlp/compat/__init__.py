"""Mends the archived AllenNLP 2.10.1 for today's libraries. Importing this applies it all."""

try:
    import allennlp  # noqa: F401
except ModuleNotFoundError as error:
    if error.name != "allennlp":
        raise
    raise ModuleNotFoundError(
        "AllenNLP is not installed. Install it with: pip install --no-deps allennlp==2.10.1",
        name="allennlp",
    ) from None

from ips_allennlp.compat import _commands, _libraries, _trainer

_libraries.apply()
_trainer.apply()
_commands.apply()
