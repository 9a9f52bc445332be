"""`nlp.add_pipe("ips")`. spaCy imports this through an entry point, so it loads no model yet."""

from spacy.language import Language
from spacy.tokens import Doc, Span

from ips_allennlp.spacy_component._component import DEFAULT_CONFIG, IpsComponent, make_ips
from ips_allennlp.spacy_component._propositions import SpanProposition, propositions_in, values_in
from ips_allennlp.spacy_component._storage import document_of, sentence_of, set_document

__all__ = ["IpsComponent", "SpanProposition", "make_ips"]

Language.factory("ips", default_config=DEFAULT_CONFIG, func=make_ips)
Doc.set_extension("ips", getter=document_of, setter=set_document, force=True)
Span.set_extension("ips", getter=sentence_of, force=True)
Doc.set_extension("ips_propositions", getter=propositions_in, force=True)
Span.set_extension("ips_propositions", getter=propositions_in, force=True)
Doc.set_extension("ips_values", getter=values_in, force=True)
Span.set_extension("ips_values", getter=values_in, force=True)
