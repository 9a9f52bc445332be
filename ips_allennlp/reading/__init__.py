"""Users' files, of whatever kind, as documents that have yet to be parsed."""

from ips_allennlp.reading._days import checked_date
from ips_allennlp.reading._files import read_file
from ips_allennlp.reading._folders import documents_in
from ips_allennlp.reading._kinds import EXTENSIONS
from ips_allennlp.reading._parquet import shared_types
from ips_allennlp.reading._raw import EXTRACTED, RawDocument
from ips_allennlp.reading._record import USUAL_ID
from ips_allennlp.reading._rows import read_rows
from ips_allennlp.reading._settings import QUOTINGS, Reading
from ips_allennlp.reading._tables import read_table

__all__ = [
    "EXTENSIONS",
    "EXTRACTED",
    "QUOTINGS",
    "USUAL_ID",
    "RawDocument",
    "Reading",
    "checked_date",
    "documents_in",
    "read_file",
    "read_rows",
    "read_table",
    "shared_types",
]
