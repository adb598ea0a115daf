"""What one source of people's words has to offer, and the English that all sources share."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from javagist.summary.borrowed.haste import is_finished, is_telegraphic
from javagist.summary.candidates import Candidate, Gist
from javagist.summary.details import Detail
from javagist.wording import english
from javagist.wording.phrases import Phrase, sentence
from javagist.wording.quoting import in_mid_sentence, quoted
from javagist.wording.word_lists import LINKS, words

MAX_SENTENCE = 240
_MAX_REMARKS = 280
"""Both in characters."""
SECTIONS = ("methods", "operations", "functions", "fields", "constants", "classes", "setters")
"""What a heading over several members ends in."""
_THEN = r"\band|\bor|\bthen"
_LATER_VERB = re.compile(rf"({_THEN}) ([a-z]+)(?= (?:the|an?|it|them) )")
_SUBJECT = re.compile(
    r"(?i)^(?:this |an? )?(?:(?:convenience|utility) )?(?:method|function|constructor) "
    r"(?:to |will |that |which )?"
)
_FOR_MAINTAINERS = re.compile(
    r"(?i:\b(?:we|our|us|I|let's|guarded|volatile|transient|synchroniz\w+|lazily|see|perf|hack\w*"
    r"|performance|workaround|legacy|suppress\w*|overrid\w+|inline|this (?:field|variable|function)"
    r"|helper|getters|compiler|private|(?:using|added|introduced) this|backwards?|in?efficient"
    r"|(?:for|by|in) (?:unit )?test\w*|set by|unused|never used)\b)"
    r"|\b(?:NB|[A-Z]{4,}(?:-\d+)?):|\b_[a-z]|\w\(|[\[\]{}<>*|]"
)
_SMALL = LINKS | words("a an the this that these it its is are be all any given specified new")


class Lender(StrEnum):
    """Also the kind of its candidate."""

    COMMENT = "comment"
    OVERLOAD = "overload"
    FIELD = "field"


class Loan(NamedTuple):
    candidate: Candidate | None = None
    remarks: Phrase = ()
    """Whole sentences, to follow whichever sentence is chosen."""
    tags: Mapping[str, Phrase] = MappingProxyType({})
    """Descriptions, by each tag's head."""


def offer(lender: Lender, text: str, details: Iterable[Detail] = ()) -> Candidate:
    """The sentence, with the first of the details that can follow it."""
    gist = Gist.by_rule(quoted(text.removesuffix(".")))
    verb = english.base_of_third_person(gist.words[0]) or gist.words[0]
    gist = gist._replace(words=(verb, *gist.words[1:]))
    for detail in details:
        if tail := detail.after(gist.form):
            return Candidate(gist, tail, lender, detail.facts)
    return Candidate(gist, (), lender)


def is_for_maintainers(text: str) -> bool:
    """Whether it is about how the code is written, which reviewers do not want in Javadoc."""
    return bool(_FOR_MAINTAINERS.search(re.sub(r"`[^`]*`", "x", text)))


def remarks_of(sentences: Iterable[str]) -> Phrase:
    """As many as make a short paragraph, up to the first that is hasty or not for callers."""
    said: list[str] = []
    room = _MAX_REMARKS
    for text in sentences:
        if (room := room - len(text)) < 0 or is_for_maintainers(text) or not is_finished(text):
            break
        said += sentence(quoted(text.rstrip(".")))
    return tuple(said)


def tag_phrases(tags: Mapping[str, str]) -> dict[str, Phrase]:
    """Those that are short, and say more than the parameter's name."""
    return {
        head: quoted(in_mid_sentence(text))
        for head, text in tags.items()
        if len(text) <= MAX_SENTENCE and " " in text
    }


def content_words(text: str) -> frozenset[str]:
    """In their dictionary forms, with what they abbreviate."""
    return english.meanings(text) - _SMALL


def verb_first(text: str, verb: str = "") -> str | None:
    """The sentence in the third person, if it opens with a verb: "Close it" gives "closes it".

    `verb` is the first word of the method's name, which settles a word that may be a noun too.
    """
    text = _SUBJECT.sub("", text)
    first, _, rest = text.partition(" ")
    if first.endswith("ly") and not english.is_verb(first.lower()):
        said = verb_first(rest) if rest.partition(" ")[0].endswith("s") else None
        return said and f"{first.lower()} {said}"
    word = first.lower()
    if not rest or not (first.istitle() or first.islower()) or _has_subject(word, rest):
        return None
    if word in ("is", "has") or rest.startswith("constructor"):
        return None
    if english.base_of_third_person(word):
        return f"{word} {rest}"
    is_command = english.is_clearly_verb(word) or rest.startswith(("the ", "a ", "an ", "all "))
    if not ((is_command or word == verb) and english.is_verb(word)):
        return None
    # "Get or create a user" has two verbs to change.
    second = re.match(r"(and|or) ([a-z]+)(?= )", rest)
    if second and english.is_verb(second[2]):
        rest = f"{second[1]} {english.third_person(second[2])}{rest[second.end() :]}"
    # A later verb is changed too, where an article after it shows that it is one.
    rest = _LATER_VERB.sub(_also_third_person, rest)
    if _has_command(rest):
        return text[0].lower() + text[1:]
    return f"{english.third_person(word)} {rest}"


def is_fit_summary(said: str) -> bool:
    """Of what `verb_first` gives: whether it is finished, and all in the third person."""
    verb, _, rest = re.sub(r"^\w+ly (?=\w+s )", "", said).partition(" ")
    is_mixed = not english.base_of_third_person(verb) or _has_command(rest)
    is_mixed |= _LATER_VERB.sub(_also_third_person, rest) != rest
    thing = re.sub(r"^(?:and|or) \w+s ", "", rest)
    return is_finished(said) and not (is_mixed or is_telegraphic(thing))


def _has_command(rest: str) -> bool:
    """Whether a later verb has its base form."""
    return any(map(english.is_clearly_verb, re.findall(rf"(?:{_THEN}|[,;]) (\w+)", rest)))


def _also_third_person(joined: re.Match[str]) -> str:
    is_verb = english.is_verb(joined[2])
    return f"{joined[1]} {english.third_person(joined[2])}" if is_verb else joined[0]


def _has_subject(word: str, rest: str) -> bool:
    """ "Results are kept" and "List of names" open with nouns."""
    following = rest.partition(" ")[0]
    return following in ("of", "is", "are", "must", "should", "will", "that") and not (
        following == "that" and english.is_clearly_verb(english.lemma(word))
    )
