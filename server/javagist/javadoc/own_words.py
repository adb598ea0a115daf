"""What an incomplete comment already says, for the parts that are added to it."""

import re
from dataclasses import replace

from javagist.java.declarations import Declaration
from javagist.java.prose import read_prose
from javagist.javadoc.insertion import lacks_summary
from javagist.summary.borrowed.fields import noun_phrase
from javagist.summary.borrowed.loan import MAX_SENTENCE, Lender, offer, verb_first
from javagist.summary.summary import Summary
from javagist.wording.phrases import Phrase, sentence
from javagist.wording.quoting import in_mid_sentence, quoted

_RESULT = re.compile(r"(?:returns? )?((?:the|an?|this|all|whether|`?(?:true|false)`?) .*)", re.I)


def sentence_from_tags(declaration: Declaration) -> Phrase | None:
    """ "@return the number of stops" gives "Returns the number of stops."."""
    if not declaration.result_type or not lacks_summary(declaration):
        return None
    said = read_prose(declaration.doc or "").tags.get("@return", "").partition(". ")[0]
    if " " not in said or len(said) > MAX_SENTENCE:
        return None
    result = _RESULT.fullmatch(said)
    thing = in_mid_sentence(result[1]) if result else noun_phrase(said, is_boolean=False)
    return sentence(("returns", *quoted(thing))) if thing else None


def as_its_author_says(declaration: Declaration, summary: Summary) -> Summary:
    """With the comment's own first sentence, from which tags then take their roles and result."""
    first = read_prose(declaration.doc or "").sentences[:1]
    said = verb_first(first[0]) if first and len(first[0]) <= MAX_SENTENCE else None
    return replace(summary, chosen=offer(Lender.COMMENT, said)) if said else summary
