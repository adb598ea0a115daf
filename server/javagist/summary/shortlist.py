"""Decides which words a method's gist may use and which it must: no claim without evidence.

It must cover the words of the name. Beyond those it may use words of the code, in any inflection,
and words that claim nothing. It may not use the opposite of a word of the name.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from javagist.java.names import split_name
from javagist.model.problem import MAX_REQUIRED, Choice, Problem
from javagist.model.tree import Role, Tree, is_syntax
from javagist.model.vocabulary import SPECIAL_WORDS, Vocabulary
from javagist.summary import word_lists as lists
from javagist.summary.brief import Brief
from javagist.summary.english import (
    SPELLED_OUT_VERBS,
    is_english,
    lemma,
    meanings,
)
from javagist.summary.phrases import Code
from javagist.summary.reading import is_event, may_create, openers, required_words

_BODY_WORD_COST = 0.7
"""A word that only the body has is likelier to be misused than one of the signature."""
_OWNER_WORD_COST = 0.6
"""A method with parameters seldom acts on its owner, though a small model likes to say so."""
_MODIFIER_COST = 1.0
"""An `EntityEdit` is an edit and no entity: only a compound's last word names the thing."""
_BODY = frozenset({Role.BODY, Role.CALLEE, Role.TYPE, Role.STRING})
_NAMEABLE = frozenset({Role.OWNER, Role.RESULT, Role.PARAMETER_TYPE, Role.PARAMETER, Role.TYPE})


class Shortlist(NamedTuple):
    problem: Problem
    spellings: list[str]
    """Each choice as the sentence will show it."""


class Shortlister:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._forms: defaultdict[str, list[str]] = defaultdict(list)
        for word in vocabulary.words[: vocabulary.output_size]:
            self._forms[lemma(word.lower())].append(word.lower())

    def __call__(self, brief: Brief) -> Shortlist:
        vocabulary = self._vocabulary
        tree, own_words = vocabulary.encode(brief.tree)
        costs, sources = self._evidence(brief)
        required = required_words(brief)
        opening = openers(brief, vocabulary.verbs) if len(required) <= MAX_REQUIRED else set()
        del required[MAX_REQUIRED:]
        bits: defaultdict[str, int] = defaultdict(int)
        for number, forms in enumerate(required):
            for meaning in forms:
                bits[meaning] |= 1 << number
        banned = {o for word in brief.words for o in _opposites(word)} - set(
            map(lemma, brief.words)
        )
        banned -= {lemma(word.lower()) for p in brief.parameters for word in split_name(p.name)}

        choices, spellings = [], []
        families: dict[str, int] = {}
        for word in [*costs, *sorted(opening - costs.keys())]:
            output, base = vocabulary.output_id(word, own_words), lemma(word)
            follows = word in costs and base not in banned
            if output < len(SPECIAL_WORDS) or not (follows or word in opening):
                continue
            spelled = self._spell(word, sources.get(word))
            covers = bits[base]
            if isinstance(spelled, Code):
                for part in split_name(spelled):
                    covers |= bits[lemma(part.lower())]
            family = (
                0
                if word in lists.GLUE
                else families.setdefault(
                    max(sorted(meanings(word)) or [base], key=len), len(families) + 1
                )
            )
            closes = word not in lists.DANGLING or (word in brief.words[-1:] and bool(family))
            embedding, opens = vocabulary.embedding_id(word), word in opening
            cost = 0.0 if opens else costs[word]
            choices.append(Choice(output, embedding, opens, follows, closes, family, covers, cost))
            spellings.append(spelled)
        return Shortlist(Problem(tree, choices, (1 << len(required)) - 1), spellings)

    def _evidence(self, brief: Brief) -> tuple[dict[str, float], dict[str, Tree]]:
        """The cost of each word that may follow the verb, and the node that spells it."""
        named = set(map(lemma, brief.words))
        sources: dict[str, Tree] = {}
        bases: dict[str, float] = {}
        costs = dict.fromkeys(sorted(_free_words(brief)), 0.0)
        nodes = brief.tree.post_order()
        compounds = [
            n for n in nodes if n.children and not is_syntax(n.label) and n.role != Role.NAME
        ]
        modifiers = {child for node in compounds for child in node.children[:-1]}
        left_out = {word.lower() for word in split_name(brief.name)} - set(brief.words)
        left_out |= {one.name for one in brief.parameters if one not in brief.inputs} - named
        for node in nodes:
            if is_syntax(node.label) or node.role == Role.MODIFIER:
                continue
            word, cost = node.label.lower(), _BODY_WORD_COST * (node.role in _BODY)
            cost += _OWNER_WORD_COST * (node.role == Role.OWNER and bool(brief.parameters))
            cost += _MODIFIER_COST * (node in modifiers)
            if word in left_out or (node.children and node.role not in _NAMEABLE):
                continue
            base = lemma(word)
            if base in lists.GUARDED and base not in named and node.role != Role.PARAMETER:
                continue
            if word in lists.CLAIMLESS and word not in costs and base not in named:
                continue
            if node.role in _BODY and not (
                node.children or is_english(word) or node.label.isupper()
            ):
                continue
            if word not in sources or node.role == Role.NAME:
                sources[word] = node
            costs[word] = min(cost, costs.get(word, cost))
            for meaning in () if node.children else sorted(meanings(word)):
                bases[meaning] = min(cost, bases.get(meaning, cost))
        for base, cost in bases.items():
            for form in self._forms.get(base, ()):
                costs[form] = min(cost, costs.get(form, cost))
        return costs, sources

    def _spell(self, word: str, source: Tree | None) -> str:
        usual = self._vocabulary.spelling(word)
        if word in lists.ACRONYMS:
            return word.upper()
        if source is None:
            return usual or word
        if len(word) == 1 and word not in lists.GLUE:
            return source.label
        if word in lists.ABBREVIATIONS and not is_english(word):
            return min(lists.ABBREVIATIONS[word])
        if source.children:
            return Code(source.label)
        if usual is not None and (is_english(word) or not usual.islower()):
            return usual if usual.isupper() or not is_english(word) else word
        is_acronym = source.label.removesuffix("s").isupper() and len(word) > 1
        return source.label if is_acronym and not is_english(word) else word


def _free_words(brief: Brief) -> set[str]:
    words = set(lists.CLAIMLESS)
    if not brief.inputs:
        words -= {"given", "specified", "provided"}
    if brief.is_static:
        words -= {"this", "these"}
    if brief.is_boolean:
        words |= {"if", "whether", "true", "exists", "contains", "represents", "there", "matches"}
    elif brief.words[:1] in (("check",), ("verify",), ("test",), ("ensure",), ("assert",)):
        words |= {"if", "whether"}
    types = [parameter.type for parameter in brief.parameters]
    if "boolean" in types and len(types) == 1:
        words.add("whether")
    if len(types) == 2 and types[0] == types[1]:
        words.add("two")
    if brief.is_constructor or brief.result_type:
        words |= {"new"} if may_create(brief) else set()
    result = brief.result_type or ""
    if result.endswith("]"):
        words.add("array")
    if result in ("int", "long") and {"count", "size", "num", "length"} & set(brief.words):
        words.add("number")
    words.update(SPELLED_OUT_VERBS.get(brief.words[0], "").split()[1:] if brief.words else ())
    if is_event(brief):
        words |= {"when", "event", "occurs", "before", "after"}
    if "all" in brief.words or result.startswith(("List", "Set", "Collection")):
        words |= {"all"} if not brief.parameters else set()
    return words


@lru_cache(maxsize=1 << 12)
def _opposites(word: str) -> frozenset[str]:
    return frozenset(
        lemma(other) for meaning in meanings(word) for other in lists.opposites(meaning)
    )
