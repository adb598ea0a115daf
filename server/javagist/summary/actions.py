"""Calls and assignments as English participle phrases: "flushing the buffer"."""

from javagist.java.facts import terms
from javagist.java.facts.kinds import Assigns, Step
from javagist.java.facts.terms import Call, Term, is_fixed, value_of
from javagist.java.names import split_name
from javagist.summary import english
from javagist.summary import word_lists as lists
from javagist.summary.conditions import condition
from javagist.summary.naming import noun_of, verb_of
from javagist.summary.nouns import noun, phrase, phrase_or_code
from javagist.summary.phrases import Phrase, code, say

# For a bare verb with one argument: how the receiver is joined on.
_RECEIVER_LINKS = {
    "add": "to",
    "addAll": "to",
    "append": "to",
    "offer": "to",
    "push": "onto",
    "remove": "from",
    "removeAll": "from",
    "write": "to",
    "print": "to",
    "register": "with",
    "unregister": "from",
    "submit": "to",
    "send": "through",
    "parse": "with",
    "format": "with",
    "encode": "with",
    "decode": "with",
    "execute": "with",
}
_COUNTERS = {"incrementAndGet": "++", "getAndIncrement": "++", "decrementAndGet": "--"}
_ON_RECEIVER = {"notifyAll": "waking the threads that wait on {}", "countDown": "counting down {}"}
_CHECKERS = [terms.TypeName(name) for name in ("Validate", "Assert", "Preconditions", "Objects")]
_SELF_ACTIONS = lists.words(
    """cancel clear close commit connect destroy disconnect dispose flush free init initialize
    interrupt invalidate open refresh release reload repaint reset rewind rollback shutdown sort
    start stop update validate"""
)
"""`x.close()` closes x, whereas `x.remove()` does not remove it."""
_NO_DIRECT_OBJECT = lists.words("get respond reply listen depend iterate wait")
_SILENT = frozenset(
    {
        "lock",
        "unlock",
        "toString",
        "build",
        "append",
        "iterator",
        "next",
        "run",
        "forEach",
        "readLock",
        "writeLock",
    }
)


def step_phrase(step: Step) -> Phrase | None:
    said = action_phrase(step.action)
    if said and step.is_for_value and said[0] in ("calling", "creating", "making", "parsing"):
        return None
    if step.condition is not None:
        match step.action, step.condition:
            case Call(receiver), terms.Operation("!=", (tested, terms.NULL)) if tested == receiver:
                is_named = said and (target := phrase(receiver)) and said[-1] == target[-1]
                return say("{} if there is one", said) if is_named else None
        return say("{} if {}", said, condition(step.condition))
    if step.each_of is not None:
        each = each_of(step.each_of)
        if said is None or each is None or said.count("it") != 1:
            return None
        at = said.index("it")
        return (*said[:at], *each, *said[at + 1 :])
    return said


def each_of(collection: Term, quantifier: str = "each") -> Phrase | None:
    match value_of(collection):
        case Call(owner, "values" | "keySet" | "entrySet" as view, ()):
            member = {"values": "value", "keySet": "key", "entrySet": "entry"}[view]
            return say(f"{quantifier} {member} of {{}}", phrase(owner))
    whole = noun(collection)
    if whole is None:
        return None
    if collection == terms.This():
        return (quantifier, "element")
    if whole.is_plural:
        return ("none" if quantifier == "no" else quantifier, "of", *whole.words)
    return (quantifier, "element", "of", *whole.words)


def action_phrase(action: Call | Assigns) -> Phrase | None:
    return _change(action) if isinstance(action, Assigns) else _call(action)


def callee(call: Call) -> Phrase | None:
    """`flush`, `Files.copy` or `cache.evict`."""
    match value_of(call.receiver):
        case terms.This(is_super):
            return code(("super." if is_super else "") + call.name)
        case terms.TypeName(owner) | terms.Field(owner) | terms.Argument(owner, _):
            return code(f"{owner}.{call.name}")
        case terms.Constant(owner) | terms.New(owner, _):
            return code(f"{owner}.{call.name}")
    return None


def _change(change: Assigns) -> Phrase | None:
    target, value = change.target, change.value
    is_visible = isinstance(target, terms.Field) or (
        isinstance(target, terms.Member) and isinstance(target.owner, terms.Argument | terms.Field)
    )
    if not is_visible:
        return None
    is_flag = value in (terms.TRUE, terms.FALSE)
    what = code(target.name) if is_flag and isinstance(target, terms.Field) else phrase(target)
    match change.operator:
        case "++" | "--":
            return say("incrementing {}" if change.operator == "++" else "decrementing {}", what)
        case "+=" if added := phrase(value):
            return say("adding {} to {}", added, what)
        case "-=" if taken := phrase(value):
            return say("subtracting {} from {}", taken, what)
        case "=" if value == terms.NULL:
            return say("clearing {}", what)
        case "=" if isinstance(value, terms.Argument):
            return say("storing {}", what)
        case "=" if isinstance(value, terms.New) and not is_fixed(value):
            return say("creating {}", what)
        case "=" if new_value := phrase(value):
            return say("setting {} to {}", what, new_value)
    return say("updating {}", what)


def _call(call: Call) -> Phrase | None:
    name, receiver, arguments = call.name, value_of(call.receiver), call.arguments
    words = split_name(name)
    is_object = not isinstance(receiver, terms.This | terms.TypeName)
    target = phrase(receiver) if is_object else None
    first = phrase(arguments[0]) if arguments else None
    if name in _COUNTERS:
        return _change(Assigns(receiver, _COUNTERS[name], terms.Unknown()))
    if name in _ON_RECEIVER:
        return say(_ON_RECEIVER[name], phrase(receiver))
    if name == "set" and len(arguments) == 1:
        return _change(Assigns(receiver, "=", arguments[0]))
    if name in ("put", "putIfAbsent") and len(arguments) == 2:
        stored = phrase(arguments[1]) or ("an", "entry")
        template = "storing {} in {} under {}" + ("" if name == "put" else " if absent")
        return say(template, stored, target, first) or say("adding an entry to {}", target)
    if name in _RECEIVER_LINKS and len(arguments) == 1 and target:
        verb = (english.gerund(words[0]),)
        return say(
            f"{{}} {{}} {_RECEIVER_LINKS[name]} {{}}",
            verb,
            first or new_object(value_of(arguments[0])),
            target,
        )
    if (
        receiver in _CHECKERS
        or name in _SILENT
        or not words
        or (is_object and target is None and len(words) == 1)
    ):
        return None
    return _verb_phrase(call, words, target, first) or _calling(call)


def _is_ambiguous(thing: Phrase) -> bool:
    """In `generatePrivate` or `initSign`, what follows the verb only looks like a noun."""
    return english.is_adjective(thing[-1]) or thing[1] in ("ignore", "parse", "sign", "verify")


def new_object(value: Term) -> Phrase | None:
    return say("a new {}", code(value.type)) if isinstance(value, terms.New) else None


def _calling(call: Call) -> Phrase | None:
    if isinstance(call.receiver, terms.Element):
        return say("calling {} on it", code(call.name))
    if any(isinstance(argument, terms.Element) for argument in call.arguments):
        return say("calling {} for it", callee(call))
    is_filling_in = isinstance(call.receiver, terms.Local) and call.name.startswith(
        ("set", "add", "put")
    )
    return None if is_filling_in or len(call.name) < 3 else say("calling {}", callee(call))


def _verb_phrase(
    call: Call, words: tuple[str, ...], target: Phrase | None, first: Phrase | None
) -> Phrase | None:
    """Reads the callee's name as a verb and its object."""
    head, rest = words[0], words[1:]
    if not english.is_clearly_verb(head) or head in _NO_DIRECT_OBJECT:
        return None
    base, *particle = verb_of(head)
    verb = (english.gerund(base), *particle)
    receiver, count = value_of(call.receiver), len(call.arguments)
    is_own = receiver == terms.This()
    if not rest:
        if target and not count:
            is_sayable = head in _SELF_ACTIONS and not (particle and target == ("it",))
            return say("{} {}", verb, target) if is_sayable else None
        is_simple = is_own and count == 1 and not is_fixed(call.arguments[0]) and not particle
        return say("{} {}", verb, first) if is_simple else None
    thing = noun_of(rest)
    if thing and not thing.is_plural and _is_ambiguous(thing.words):
        return None
    if thing is None or any(isinstance(one, terms.Element) for one in (receiver, *call.arguments)):
        return None
    if head == "set":
        value = phrase_or_code(call.arguments[0]) if count == 1 else None
        whose = thing.words if is_own else say("{} of {}", thing.words, target)
        is_telling = count == 1 and is_fixed(call.arguments[0])
        if is_telling and call.arguments[0] in (terms.TRUE, terms.FALSE):
            return None
        return say("setting {} to {}", whose, value) if is_telling else say("setting {}", whose)
    if count and call.arguments[-1] == terms.FALSE:
        return None
    is_new = head in ("create", "add", "fire", "send", "make", "generate") and not thing.is_plural
    return (*verb, *(("a", *thing.words[1:]) if is_new else thing.words))
