"""The steps from a sentence's graphs to its propositions and triples."""

from functools import cache, cached_property

from msgspec.structs import replace

from ips_allennlp.core.graph import ROLES
from ips_allennlp.languages.universal._clauses import Clause
from ips_allennlp.languages.universal._lists import Lists
from ips_allennlp.languages.universal._statuses import Statuses
from ips_allennlp.languages.universal._triples import triples_of
from ips_allennlp.propositions import AUXILIARY, VERB, Finder, Found, Tree, Triple
from ips_allennlp.propositions.building import Wording, predicates_in, proposition_of
from ips_allennlp.propositions.completion import completed
from ips_allennlp.propositions.slots import with_nouns


class UniversalGrammar(Lists):
    @cached_property
    def negative_words(self) -> frozenset[str]:
        return self.negations | self.negative_pronouns | self.privatives

    def finder(self) -> Finder:
        return self._find

    def _find(self, tree: Tree) -> Found:
        clause_at = cache(lambda predicate: Clause(tree, predicate, self))
        statuses, senses = Statuses(tree, self, clause_at), tree.sentence.graphs[ROLES].frames
        propositions = []
        triples: list[Triple] = []
        for predicate, slots in predicates_in(tree):
            clause = clause_at(predicate)
            slots = [slot for slot in slots if slot.heads[0] not in clause.particles]
            slots = completed(tree, clause, predicate, senses.get(predicate), slots)
            slots = with_nouns(tree, predicate, slots, self.relative_pronouns)
            text = " ".join(
                tree.sentence.tokens[word] for word in sorted([predicate, *clause.particles])
            )
            context = None if clause.is_auxiliary else statuses.context(clause.head)
            wording = Wording(
                text.replace("' ", "'"), clause.lemma, clause.negation, clause.modal, context
            )
            proposition = proposition_of(tree, predicate, slots, wording, statuses.of(clause.head))
            # A modal verb states nothing, and its words are in its infinitive's triple.
            for word in tree.dependents(predicate, "xcomp", "ccomp", "csubj"):
                if predicate in clause_at(word).chain[1:]:
                    status = statuses.of(word).status
                    proposition = replace(proposition, kind=AUXILIARY, status=status)
            propositions.append(proposition)
            if proposition.kind == VERB and tree.relations[predicate] != "amod":
                triples += triples_of(tree, clause, proposition, self)
        distinct = {(one.subject, one.relation, one.object, one.further): one for one in triples}
        return tuple(propositions), tuple(distinct.values())
