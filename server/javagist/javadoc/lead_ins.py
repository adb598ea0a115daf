"""Words that make a sentence of a description in lower case, whose letters cannot be changed."""

import re

from javagist.java.declarations import Declaration, Field, Kind, Method, TypeDefinition
from javagist.java.prose import read_prose
from javagist.summary.borrowed.fields import noun_phrase
from javagist.summary.borrowed.loan import verb_first
from javagist.wording import english


def lead_in(declaration: Declaration) -> str:
    """ "Returns" for "the number of stops", and "Used to" for "add a stop". Empty if none fits."""
    text = next(iter(read_prose(declaration.doc or "").sentences), "").removesuffix(".")
    first, _, rest = text.partition(" ")
    if not re.fullmatch("[a-z]+", first):
        return ""
    is_action = isinstance(declaration, Method) or rest.startswith(("the ", "a ", "an "))
    if is_action and (verb := verb_first(text)) and verb.startswith(first[:-1]):
        return "It" if english.base_of_third_person(first) else "Used to"
    if first == "whether":
        return "Tells"
    giving = _giving(declaration)
    if first in ("the", "a", "an") or (first in ("true", "false") and rest.startswith("if ")):
        return giving
    is_thing = giving and noun_phrase(text, is_boolean=False) == f"the {text}"
    return f"{giving} the" if is_thing else ""


def _giving(declaration: Declaration) -> str:
    if isinstance(declaration, Method):
        return "Returns" if declaration.result_type else ""
    if isinstance(declaration, Field) and declaration.kind == Kind.FIELD:
        return "Holds"
    return "Represents" if isinstance(declaration, Field | TypeDefinition) else ""
