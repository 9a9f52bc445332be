"""The title and the date in the YAML at the head of a Markdown file."""

import re

import yaml

from ips_allennlp.reading.markup._shown import NO_TRAITS, Traits
from ips_allennlp.reading.markup.dates import stated_date

_DATE_KEYS = ("date", "pubdate", "published", "publishdate", "created")


def front_matter(text: str) -> Traits | None:
    """None if the text is no set of fields."""
    if text.strip() and not re.match(r"(?:\s*#.*\n)*\s*[\w\"'-]+ *:(?:\s|$)", text):
        return None
    try:
        # Every value stays a string, so that a title such as "No" is one.
        fields = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return NO_TRAITS
    pairs = fields.items() if isinstance(fields, dict) else ()
    own = {key.lower(): value for key, value in pairs if isinstance(value, str)}
    dates = (stated_date(own[key]) for key in _DATE_KEYS if key in own)
    return {"title": own.get("title") or None, "date": next(filter(None, dates), None)}
