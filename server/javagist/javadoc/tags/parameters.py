"""The description of a parameter: what it is, its role, its unit, and the values that it takes."""

import re
from collections.abc import Sequence

from javagist.java.declarations import Declaration, Kind, Parameter
from javagist.java.facts import kinds, terms
from javagist.java.facts.arguments import Usage, unit_named, usages
from javagist.java.facts.kinds import Guard, Returns, Throws
from javagist.java.facts.logic import alternatives
from javagist.java.names import split_name
from javagist.javadoc.layout import Tag
from javagist.javadoc.tags.clauses import Clause, clause_of
from javagist.javadoc.tags.flags import flag
from javagist.javadoc.tags.roles import roles
from javagist.javadoc.tags.things import parameter_nouns
from javagist.summary.summary import Summary
from javagist.wording.conditions import Statement, breakdown
from javagist.wording.naming import Noun, noun_of
from javagist.wording.nouns import Nouns
from javagist.wording.phrases import Phrase, code, listing

_NULL = code("null")
_IDENTIFYING = ("name", "ID", "title", "label", "description")


def parameter_tags(declaration: Declaration, summary: Summary) -> list[Tag]:
    parameters, facts = declaration.parameters, summary.brief.facts
    if not parameters:
        return []
    nouns, used = Nouns(declaration.owner, parameters), usages(declaration)
    refusals = [one for fact in facts for one in _refusals(fact, nouns)]
    found = []
    for parameter, meaning in zip(parameters, _meanings(declaration, summary), strict=True):
        usage = used[parameter.name]
        given = terms.Argument(*parameter)
        demands = _demands([one for one in refusals if one.about == given], usage)
        is_refused = usage.takes_null is False or "null" in demands
        null = () if is_refused else _null(given, usage, facts, nouns)
        said = (*meaning, *_unit(parameter, usage, meaning), *null, *demands)
        found.append(Tag(f"@param {parameter.name}", said))
    return found


def _meanings(declaration: Declaration, summary: Summary) -> list[Phrase]:
    parameters, clause = declaration.parameters, clause_of(summary)
    called = parameter_nouns(parameters, declaration.owner)
    is_part = declaration.kind in (Kind.CONSTRUCTOR, Kind.RECORD)
    whole = _whole(declaration.name) if is_part else None
    if declaration.name == "main" and [one.type for one in parameters] == ["String[]"]:
        return [("the", "command-line", "arguments")]
    if len(parameters) == 1 and re.match(r"set(?!Up(?![a-z]))[A-Z]", declaration.name):
        return [_setting(parameters[0], called[0], clause, declaration)]
    found = roles(clause, parameters, called) if clause and not is_part else {}
    meanings = []
    for parameter, noun in zip(parameters, called, strict=True):
        if parameter.type in ("boolean", "Boolean"):
            meanings.append(flag(parameter.name, whole, clause))
        elif whole and len(noun) == 2 and noun[1] in _IDENTIFYING and noun[1] not in whole.words:
            meanings.append((*noun, "of", *whole.words))
        else:
            meanings.append(found.get(parameter.name, noun))
    return meanings


def _whole(owner: str) -> Noun | None:
    """What to call an instance, unless its attributes are likely to be of something else."""
    noun = noun_of(split_name(owner.removesuffix("Impl"))[-1:])
    is_agent = noun and re.search(r"(?:[eo]r|exception|event|request|information)$", noun.words[-1])
    return None if is_agent else noun


def _setting(
    parameter: Parameter, noun: Phrase, clause: Clause | None, setter: Declaration
) -> Phrase:
    """A setter's name says more than its parameter's, which is often just `value`."""
    said = clause.rest if clause and clause.verb == ("set",) else ()
    if parameter.type in ("boolean", "Boolean"):
        if said[:1] == ("whether",):
            return said
        return flag(setter.name.removeprefix("set"), _whole(setter.owner), None)
    if clause and said[:1] == ("the",) and "given" not in said:
        is_same = (len(noun) == 2 and noun[-1] in said) or noun[-1] in ("value", "string", "object")
        owned = [part for part in clause.parts[1:] if part.words[:1] != ("this",)]
        noun = (said if owned else clause.object) if is_same else noun
    return noun if "new" in noun or noun[0] != "the" else ("the", "new", *noun[1:])


def _unit(parameter: Parameter, usage: Usage, meaning: Phrase) -> Phrase:
    unit = unit_named(parameter.name) or usage.unit
    return (",", "in", unit) if unit and unit not in meaning and "in" not in meaning else ()


def _null(given: terms.Argument, usage: Usage, facts: Sequence[kinds.Fact], nouns: Nouns) -> Phrase:
    """What it means to pass null, if the method plainly allows it."""
    is_null = terms.Operation("==", (given, terms.NULL))
    for fact in facts:
        match fact:
            case kinds.Substitutes(argument, value) if argument == given:
                is_empty = terms.is_empty_value(value) or value == terms.Literal('""')
                shown = nouns.phrase(value) if isinstance(value, terms.Literal) else None
                default = ("none",) if is_empty else shown or ("the", "default")
                return (",", "or", *_NULL, "for", *default)
            case Guard(test, Returns(None, True)) if is_null in alternatives(test):
                return (",", "or", *_NULL, "to", "do", "nothing")
            case Guard(test, Returns(value)) if value and is_null in alternatives(test):
                return (";", "may", "be", *_NULL)
    return (";", "may", "be", *_NULL) if usage.takes_null else ()


def _demands(refusals: Sequence[Statement], usage: Usage) -> Phrase:
    needed, refused = (
        list(dict.fromkeys(one.complement for one in refusals if one.is_negative == is_needed))
        for is_needed in (True, False)
    )
    if usage.takes_null is False and _NULL not in refused:
        refused.insert(0, _NULL)
    demands = [("be", *listing(needed))] if needed else []
    demands += [("not", "be", *listing(refused, "or"))] if refused else []
    return (";", "must", *listing(demands)) if demands else ()


def _refusals(fact: kinds.Fact, nouns: Nouns) -> list[Statement]:
    """States each of which alone makes the method throw."""
    match fact:
        case Guard(test, Throws()):
            conjunction, statements = breakdown(test, nouns)
        case kinds.Validates(test):
            conjunction, statements = breakdown(test, nouns, is_negative=True)
        case _:
            return []
    return [one for one in statements if one and one.verb == "be"] if conjunction == "or" else []
