"""A field's description, for its getter, its setter and each parameter that is stored in it."""

import re

from javagist.java.facts import kinds, terms
from javagist.java.facts.lenders import FieldComment
from javagist.java.facts.logic import alternatives
from javagist.java.prose import read_prose
from javagist.summary.borrowed.haste import is_finished, is_telegraphic
from javagist.summary.borrowed.loan import (
    MAX_SENTENCE,
    SECTIONS,
    Lender,
    Loan,
    content_words,
    is_for_maintainers,
    offer,
    remarks_of,
)
from javagist.summary.brief import Brief
from javagist.summary.details import Kind, details
from javagist.wording import english
from javagist.wording.phrases import Phrase
from javagist.wording.quoting import in_mid_sentence, quoted
from javagist.wording.word_lists import words

_LEAD = re.compile(
    r"(?:this (?:field |variable |property |flag )?)?(?:(?:a |the )?(?:boolean )?flag )?"
    r"(?:(?:that |which |to |used to )?(?:is|holds?|stores?|contains?|keeps? track of|tracks?"
    r"|specif(?:y|ies|ying)|indicat(?:es?|ing)|defines?|represents?|tells?|determines?|controls?) )"
    r"(?=(?:the|an?|whether|if) )",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    r"(?:`?true`?,? (?:iff?|when)|whether(?: or not)?|if(?! `?(?:true|false|set|enabled|not|or)\b))"
    r" (.*?)(?:[,;]? (?:and |or )?(?:`?false`? otherwise|otherwise `?false`?))?",
    re.IGNORECASE,
)
_SUBORDINATE = re.compile(
    r"[,;:(]|\b(?:that|which|who|whose|when|where|if|whether|while|until|before|after|how|what)\b"
    r"|(?<=\w )(?<!\bof )(?<!\bto )(?<!\bin )(?<!\bfor )this\b"
)
_AUXILIARIES = words("is are was were will must should can cannot has have may needs do does")
_NO_NOUN_PHRASE = re.compile(r"[?!]$|:| - |\b(?:you|should|must|this is|here)\b")
_ALLOWS_NULL = re.compile(r"\b(?:or|(?:may|can) be) `?null|null`? (?:if|when|for|means)\b")
_MEASURES = words("count number many size length hash id identifier name index")
_VERBS = ("use", "match", "mean", "cause", "matter")
_ADVERBS = words("only not always never also just usually currently lazily typically")
_SHAPES = (Kind.READ_ONLY, Kind.COPY)


def from_fields(brief: Brief) -> Loan:
    described = [(one, said) for one in brief.lenders.fields if (said := _description(one, brief))]
    is_accessor = brief.lenders.is_accessor
    tags = {f"@param {one.parameter}": quoted(said) for one, said in described if one.parameter}
    if not (is_accessor and described):
        return Loan(tags=tags)
    ((field, said),) = described
    if len(brief.parameters) != bool(field.parameter):
        return Loan(tags=tags)
    if field.parameter:
        return Loan(offer(Lender.FIELD, f"sets {said}"), _remarks(field), tags)
    shapes = (one for one in details(brief) if one.kind in _SHAPES)
    candidate = offer(Lender.FIELD, f"returns {said}", shapes)
    return Loan(candidate, _remarks(field), {"@return": quoted(said) + candidate.tail})


def noun_phrase(text: str, *, is_boolean: bool) -> str | None:
    """The sentence as what can be returned or set: "the size, in bytes", or "whether it is on"."""
    text = text.removesuffix(".")
    text = text[lead.end() :] if (lead := _LEAD.match(text)) else text
    if len(text) > MAX_SENTENCE or _NO_NOUN_PHRASE.search(text) or is_for_maintainers(text):
        return None
    if is_boolean:
        question = _QUESTION.fullmatch(text)
        is_whole = question and not (text[:2].lower() == "if" and "," in text)
        return f"whether {question[1]}" if question and is_whole else None
    if _is_sentence(text):
        return None
    first, second, *_ = [*re.findall(r"[^\s,]+", text.lower()), "", ""]
    if second == "or" and len(text.split()) == 3:  # The values that it takes.
        return None
    if first in ("the", "a", "an", "all", "how", "any", "when", "where", "what", "which"):
        return in_mid_sentence(text)
    return f"the {in_mid_sentence(text)}" if _opens_noun_phrase(first, second) else None


def _is_sentence(text: str) -> bool:
    """Whether its main clause has a verb, as far as that can be told from single words."""
    main = _SUBORDINATE.split(text.lower())[0].split()
    triples = zip(["", *main], main, main[1:], strict=False)
    return not _AUXILIARIES.isdisjoint(main) or any(_is_finite(*triple) for triple in triples)


def _is_finite(before: str, word: str, after: str) -> bool:
    """In "the user names" the second word is a noun, and in "it names the user" it is not."""
    verb = english.base_of_third_person(word)
    if verb is None or "of" in (before, after):
        return False
    return verb in _VERBS or after in ("the", "a", "an") or "N" not in english.parts_of_speech(verb)


def _opens_noun_phrase(first: str, second: str) -> bool:
    if first[0] == "`" or second == "of":
        return True
    if second in ("for", "to") and english.is_adjective(first) and not english.is_noun(first):
        return False
    if second in ("the", "a", "an", "all", "this", "by", "to", "if", "") and (
        english.is_verb(english.lemma(first))
    ):
        return False
    is_verb = english.is_clearly_verb(english.lemma(first)) and not english.is_adjective(first)
    is_function_word = (
        not english.parts_of_speech(first).isdisjoint({"P", "C", "Pro", "D"}) or first in _ADVERBS
    )
    return not (is_verb or is_function_word or first in ("used", "null", "true"))


def _description(field: FieldComment, brief: Brief) -> str | None:
    written = dict(brief.parameters).get(field.parameter, brief.result_type)
    first = read_prose(field.comment).sentences[:1]
    said = first and noun_phrase(first[0], is_boolean=written in ("boolean", "Boolean"))
    if not said or not is_finished(said) or not _is_about(field, said, brief):
        return None
    if _ALLOWS_NULL.search(said) and _refuses_null(field.parameter, brief):
        return None
    subject = re.match(r"whether (?!to )(`[^`]*`|\S+)", said)
    return None if subject and is_telegraphic(subject[1]) else said


def _refuses_null(parameter: str, brief: Brief) -> bool:
    """A field may start as null, although it cannot be set to that."""
    given = terms.Argument(parameter, dict(brief.parameters).get(parameter, ""))
    is_null = terms.Operation("==", (given, terms.NULL))
    return any(is_null in alternatives(_refused(fact) or given) for fact in brief.facts)


def _refused(fact: kinds.Fact) -> terms.Term | None:
    match fact:
        case kinds.Guard(test, kinds.Throws()):
            return test
        case kinds.Validates(test):
            return terms.negation(test)
    return None


def _is_about(field: FieldComment, said: str, brief: Brief) -> bool:
    """Whether it names this field's value, and is no heading, legend or note beside it."""
    clause, comma, _ = said.partition(",")
    head = re.split(r" (?:of|for|to|in|that)\b", clause)[0]
    if head.endswith(SECTIONS) and not field.field.endswith("s"):
        return False
    if brief.lenders.is_accessor and _is_of_whole(said, brief):
        return False
    if not content_words(field.field).isdisjoint(content_words(clause)):
        return True
    is_legend = comma and not said.startswith(", in ", len(clause))
    return field.comment.startswith(("/**", "///")) and not is_legend


def _is_of_whole(said: str, brief: Brief) -> bool:
    """Whether it describes the alerts, where the accessor is of their count."""
    *whole, part = brief.name_words
    opening = content_words(" ".join(said.split()[:3]))
    is_named = not content_words(" ".join(whole[1:])).isdisjoint(opening)
    return part in _MEASURES and is_named and _MEASURES.isdisjoint(said.lower().split())


def _remarks(field: FieldComment) -> Phrase:
    return remarks_of(read_prose(field.comment).sentences[1:])
