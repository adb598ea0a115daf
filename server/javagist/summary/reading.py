"""What a method's name, signature and facts say about the sentence that it needs."""

from itertools import pairwise

from javagist.java.facts import kinds, terms
from javagist.java.names import split_name
from javagist.summary import word_lists as lists
from javagist.summary.brief import Brief
from javagist.summary.english import SPELLED_OUT_VERBS, is_verb, lemma, meanings, parts_of_speech

_NEVER_VERBS = lists.QUESTION_WORDS | lists.words(
    "new to as of on with not pre is safe have initial"
)
_LINK_FORMS = {
    "to": {"to", "into"},
    "with": {"with", "using"},
    "by": {"by", "with", "using", "for", "at", "from", "of"},
    "for": {"for", "of"},
    "into": {"into", "to"},
}


def leading_verb(brief: Brief) -> str | None:
    """The name's first word, if it says what the method does."""
    first = brief.words[0] if brief.words else ""
    if first in _NEVER_VERBS or (first == "post" and any(map(is_verb, brief.words[1:2]))):
        return None
    if first not in lists.READING_VERBS and (_only_reads(brief) or _names_its_result(brief)):
        return None
    if brief.result_type and first in lists.MOSTLY_NOUNS:
        takes_object = len(brief.words) > 1 and first in ("list", "count", "map", "format")
        return first if takes_object or (first == "format" and brief.parameters) else None
    return first if is_verb(first) or first in lists.SAME_VERB else None


def openers(brief: Brief, verbs_seen: frozenset[str]) -> set[str]:
    """The verbs that the sentence may open with; none if the model should not try.

    Where the name's first word may be a verb or a noun, both readings are open to the model.
    """
    if brief.is_constructor:
        return {"create", "construct"}
    if not brief.words or brief.name == "main" or _has_number(brief):
        return set()
    first, verb = brief.words[0], leading_verb(brief)
    verbs = set(lists.SAME_VERB.get(first, ()))
    could_act = verb or (first in lists.MOSTLY_NOUNS and not _only_reads(brief))
    if could_act and is_verb(first) and (first in verbs_seen or parts_of_speech(first) <= {"V"}):
        verbs.add(first)
    if first in ("do", "try", "maybe", "internal", "safe") or first.endswith("ly"):
        verbs |= verbs_seen.intersection(brief.words[1:2])
    if is_event(brief):
        verbs |= {"run", "handle"}
    elif verbs and verb:
        verbs |= {"return"} if brief.is_boolean and first in ("check", "test") else set()
    elif brief.is_boolean:
        verbs |= {"return", "check"}
    elif brief.result_type:
        verbs.add("return")
        verbs |= {"create"} if may_create(brief) or _is_factory(brief) else set()
        verbs |= {"convert"} if {"to", "from", "as", "2"} & set(brief.words) else set()
    else:
        verbs |= {"perform", "handle"}
    if is_fluent(brief):
        verbs = verbs - {"return", "run", "handle", "create"} | {"set"}
    return verbs if brief.result_type else verbs - {"return"}


def required_words(brief: Brief) -> list[set[str]]:
    """For each word of the name that must be covered, the dictionary forms that do so."""
    required = []
    for position, word in enumerate(brief.words):
        forms = set(meanings(word))
        if position == 0 and not brief.is_constructor:
            if word in ("is", "to", "was", "are", "does", "try", "with", "for"):
                continue
            forms |= lists.SAME_VERB.get(word, set())
            required += [{particle} for particle in SPELLED_OUT_VERBS.get(word, "").split()[1:]]
        forms |= _LINK_FORMS.get(word, set())
        is_filler = word in lists.FILLER and word not in _LINK_FORMS
        if not is_filler and not word.isdigit() and forms not in required:
            required.append(forms)
    return required


def is_event(brief: Brief) -> bool:
    """`onClick` and `lockAcquired` are told what has happened."""
    first, last = brief.words[:1], brief.words[-1:]
    if first == ("on",):
        return not _only_reads(brief) and not is_fluent(brief)
    is_hook = first in (("before",), ("after",), ("pre",), ("post",)) and not leading_verb(brief)
    return not brief.result_type and len(brief.words) > 1 and (is_hook or last[0].endswith("ed"))


def may_create(brief: Brief) -> bool:
    if brief.is_constructor or brief.words[:1] in (("create",), ("new",), ("make",), ("build",)):
        return True
    results = (fact.value for fact in brief.facts if isinstance(fact, kinds.Result))
    return any(isinstance(terms.value_of(value), terms.New) for value in results)


def is_fluent(brief: Brief) -> bool:
    """Whether it is, or is declared like, a setter that returns its own object."""
    if not brief.parameters or brief.result_type is None:
        return False
    if brief.has_body:
        return kinds.Result(terms.This(), True) in brief.facts
    named = {word.lower() for word in split_name(brief.parameters[-1].name)}
    is_setting = brief.owner.endswith("Builder") or not named.isdisjoint(brief.words)
    return brief.result_type.partition("<")[0] == brief.owner and is_setting


def _only_reads(brief: Brief) -> bool:
    """`preserveCase() { return preserveCase; }` preserves nothing."""
    match brief.facts:
        case (kinds.Stub(kinds.Returns(terms.Literal() | terms.Constant())),):
            return brief.is_boolean and not brief.parameters and len(brief.words) > 1
        case (kinds.Result(value),):
            return not brief.parameters and isinstance(value, terms.Field | terms.Member)
    return False


def _names_its_result(brief: Brief) -> bool:
    """`Stream<ImportSnippet> importSnippets()` imports nothing."""
    if brief.parameters or len(brief.words) < 2:
        return False
    typed = (lemma(word.lower()) for word in split_name(brief.result_type or ""))
    return (lemma(brief.words[0]), lemma(brief.words[1])) in pairwise(typed)


def _is_factory(brief: Brief) -> bool:
    return brief.is_static and (brief.result_type or "").partition("<")[0] == brief.owner


def _has_number(brief: Brief) -> bool:
    """The words of `asVector3f` or `setFloat4` do not survive being taken apart."""
    words = brief.words
    is_numbered = words[-1].isdigit() and words[-1] != "0"
    return is_numbered or any(one.isdigit() and len(other) == 1 for one, other in pairwise(words))
