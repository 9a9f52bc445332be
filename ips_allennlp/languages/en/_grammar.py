"""The steps from an English sentence's graphs to its propositions and triples."""

from overrides import overrides

from ips_allennlp.languages.en._clauses import NEGATIVE_WORDS, Clause
from ips_allennlp.languages.en._statements import statements_in
from ips_allennlp.languages.en._triples import triples_in
from ips_allennlp.languages.en.statuses import NO_SETTING, following
from ips_allennlp.propositions import Finder, Found, Grammar, Tree


class EnglishGrammar(Grammar):
    negative_words = frozenset(NEGATIVE_WORDS)
    agent_markers = frozenset(["by"])

    @overrides
    def finder(self) -> Finder:
        # A list's lead-in bears on its items, and a quotation may stay open.
        setting = NO_SETTING

        def find(tree: Tree) -> Found:
            nonlocal setting
            own = setting.at(tree)
            clauses: dict[int, Clause] = {}
            statements, statuses = statements_in(tree, own, clauses)
            setting = following(own, tree)
            triples = triples_in(tree, statements, statuses, own.lead_in)
            # Their cycle would keep the sentence until a full collection, which may be far off.
            clauses.clear()
            return tuple([one.proposition for one in statements]), triples

        return find
