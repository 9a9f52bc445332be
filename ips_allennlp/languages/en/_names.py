"""Tells the exclamation mark of a name, such as a firm's or a show's, from a sentence's."""

from ips_allennlp.languages.en import _lists as english
from ips_allennlp.lexicon import is_common_word, is_modifier
from ips_allennlp.writing import Passage

_CALLS = english.INTERJECTIONS | english.GREETINGS | english.SIGN_OFFS | english.OPENERS


def is_part_of_name(passage: Passage, start: int, mark: int) -> bool:
    """Whether the word at `mark` is such a mark, in a sentence that began at `start`."""
    name, own, after = passage.words[mark - 1 : mark + 2] if mark > start else ("", "", "")
    if own != "!" or not passage.is_glued(mark) or not name[0].isupper() or name.lower() in _CALLS:
        return False
    if after in ("'s", ","):
        return True
    if not after or passage.is_glued(mark + 1) or "\n" in passage.gap(mark + 1):
        return False
    is_first = mark - 1 == start
    if after.islower() and after not in english.SUBJECTS and after not in english.SPEECH_VERBS:
        # A first word may be a cry, with a careless sentence after it: "Great! arrived early".
        is_subject = english.is_verb(after) and not is_modifier(name)
        return name.istitle() and (not is_first or is_subject or not is_common_word(name))
    # A name may go on in another capital, as that of a firm's product does.
    goes_on = after.istitle() and after.lower() not in _CALLS and not is_modifier(after)
    return is_first and goes_on and is_common_word(after) and not is_common_word(name)
