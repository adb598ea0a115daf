"""Holds a comment's tags and references against the declarations."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from javagist.java.declarations import Method
from javagist.java.doc_text import NAME
from javagist.java.names import simple_type
from javagist.java.resolution.surroundings import Surroundings
from javagist.java.resolution.types import type_variables, variable_name
from javagist.java.syntax import parts
from javagist.java.tokens import code_tokens
from javagist.stale.behaviour import Behaviour
from javagist.stale.comment import Comment, Passage
from javagist.stale.finding import Rule, Stale, fact

CODE_NAME = rf"(?:\{{@code |<code>|<tt>|`)(?P<name>{NAME})(?:\}}|</code>|</tt>|`)"
_LINK = rf"(?:\{{@link(?:plain)? |\[)#(?P<name>{NAME})(?:\((?P<types>[^()]*)\))?"
_SEE = rf"(?<=@see) #(?P<name>{NAME})(?:\((?P<types>[^()]*)\))?"
_NO_RESULT = re.compile(r"\W*(?:void|nothing|none|n/a|no\b|never|does(?: not|n't))", re.I)
_A_RESULT = r"returns? (?:true|false|null|whether|how many|the number of)\b"
_DEFERRED = re.compile(r"Future|Stage|Mono|Flux|Observable|Single|Promise|Publisher|Task|Uni\b")
_CALLBACK = re.compile(r"Callback|Handler|Listener|Consumer|Observer|Response|Promise|Future")
_LITERALS = ("null", "true", "false", "this")


def tag_heads(method: Method) -> list[str]:
    """What may follow `@param`."""
    return [*(f"<{name}>" for name in method.type_parameters), *dict(method.parameters)]


def gone_parameters(comment: Comment, code: Behaviour) -> Iterator[Stale]:
    method, tags = code.method, comment.tags("param")
    heads, documented = tag_heads(method), {tag.subject for tag in tags}
    variables = type_variables(method.owner_node) if method.owner_node else []
    of_owner = {variable_name(code.unit, one) for one in variables}
    known = {*heads, *method.type_parameters, *of_owner, *(f"<{name}>" for name in of_owner)}
    # A tag that leaves the name out, or puts the type first, is careless but not out of date.
    known |= {"", "the", "The", "an", "An", *(one.type for one in method.parameters)}
    gone = [tag for tag in tags if tag.subject.partition(".")[0] not in known]
    for tag in gone:
        is_type = tag.subject.startswith("<")
        free = [one for one in heads if one not in documented and one.startswith("<") == is_type]
        rivals = [one for one in gone if one.subject.startswith("<") == is_type]
        if free and tag.prose.partition(" ")[0] in free and tag.subject[0].isupper():
            continue
        if len(free) == len(rivals):
            renamed = free[rivals.index(tag)]
        else:
            renamed = next(iter(get_close_matches(tag.subject, free, 1)), "")
        noun = "type parameter" if is_type else "parameter"
        said = fact(f"the method has no {noun} {{}}", tag.subject)
        yield Stale(Rule.PARAM, tag, tag.name, said, renamed)


def void_results(comment: Comment, code: Behaviour) -> Iterator[Stale]:
    method = code.method
    if method.result_type or method.is_constructor:
        return
    if any(_CALLBACK.search(one.type) for one in method.parameters):
        passages = comment.tags("return")
    else:
        passages = comment.about_result
    for passage in passages:
        if passage.tag:
            words = (passage.start, passage.end)
            is_claim = not _NO_RESULT.match(passage.prose)
        else:
            found = passage.first(_A_RESULT)
            # A method can return a thing to a pool, or in an argument. A setter does neither.
            if not found and passage == comment.passages[0] and re.match("set[A-Z]", method.name):
                found = passage.first(r"(?<!and\s)returns the\b") if method.is_accessor else None
            words, is_claim = found.span() if found else (0, 0), bool(found)
        if is_claim:
            yield Stale(Rule.RETURN, passage, words, fact("the method is {}", "void"))


def undeclared_exceptions(
    comment: Comment, code: Behaviour, around: Surroundings
) -> Iterator[Stale]:
    method = code.method
    declared = list(map(simple_type, method.exceptions))
    if "SneakyThrows" in method.annotations or _DEFERRED.search(method.result_type or ""):
        return
    for tag in comment.passages:
        if not tag.exception or tag.exception in declared:
            continue
        lineage = around.lineage(method, tag.subject)
        if "Throwable" not in lineage or {"RuntimeException", "Error", *declared} & {*lineage}:
            continue
        # A tag may name a supertype of what is declared, and one that is not known may be anything.
        others = [around.lineage(method, name) for name in method.exceptions]
        is_general = tag.exception in ("Exception", "Throwable")
        if any(tag.exception in one or is_general or not one for one in others):
            continue
        free = set(method.exceptions) - {one.subject for one in comment.passages}
        said = fact("the method does not declare {}", tag.exception)
        yield Stale(Rule.THROWS, tag, tag.name, said, free.pop() if len(free) == 1 else "")


def broken_links(comment: Comment, code: Behaviour, around: Surroundings) -> Iterator[Stale]:
    for passage in comment.passages if "#" in comment.text else ():
        for link in links(passage):
            name, types = link["name"], (link["types"] or "").strip()
            arity = _arity(types) if types and "..." not in types else None
            is_named = False
            for members in around.members(code.method, name):
                lists = [one.child_by_field_name("parameters") for one in members or ()]
                if members is None or any(
                    arity is None or one is None or len(parts(one)) == arity for one in lists
                ):
                    break
                is_named |= bool(members)
            else:
                count = f"{arity} parameter{'s' * (arity != 1)}"
                said = f"no {{}} has {count}" if is_named else "the class has no member {}"
                yield Stale(Rule.REFERENCE, passage, link.span("name"), fact(said, name))


def links(passage: Passage) -> Iterator[re.Match[str]]:
    """Those to members of the comment's own class."""
    yield from passage.find(_LINK, in_markup=True)
    yield from passage.find(_SEE, in_markup=True)


def unknown_arguments(comment: Comment, code: Behaviour) -> Iterator[Stale]:
    """Code that is spoken of as an argument, where nothing in sight has that name."""
    parameters = list(dict(code.method.parameters))
    for passage in comment.passages if parameters else ():
        for found in passage.find(CODE_NAME, in_markup=True):
            name, before = found["name"], passage.before(found.start())
            after = " ".join(comment.plain[found.end() : passage.end][:60].split())
            is_argument = re.search(r"\b(?:given|specified|supplied)$", before) and re.match(
                r"\W|$|(?:is|to|in|into|from|and|or|with|as)\b", after
            )
            is_tested = passage.is_throws and before in ("if", "when") and after.startswith("is ")
            if not (is_argument or is_tested) or not name[0].islower() or name in _LITERALS:
                continue
            renamed = next(iter(get_close_matches(name, parameters, 1)), "")
            # One plain word in a code font is often just a noun.
            is_name = is_tested or renamed or not name.islower()
            if is_name and name not in code.tokens and not _is_in_sight(name, code):
                said = fact("the method has no parameter {}", name)
                yield Stale(Rule.REFERENCE, passage, found.span("name"), said, renamed)


def _is_in_sight(name: str, code: Behaviour) -> bool:
    """As a member, or as another word for a parameter, such as its type's name."""
    if code.owner and (name in code.owner.fields or name in code.owner.methods):
        return True
    return any(name.lower() in one.type.lower() for one in code.method.parameters)


def _arity(types: str) -> int:
    depth, count = 0, 1
    for token in code_tokens(types.encode(errors="replace")):
        depth += (token == "<") - (token == ">")
        count += token == "," and not depth
    return count
