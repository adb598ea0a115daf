"""Recognises what a method does by its annotations and by the well-known methods that it calls."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from tree_sitter import Node

from javagist.java.declarations import Method
from javagist.java.facts import terms
from javagist.java.facts.catches import handling
from javagist.java.facts.kinds import Assigns, Declares, Fact, Located, Shows, Trait
from javagist.java.facts.scope import LOOPS
from javagist.java.facts.statements import (
    OTHER_BODIES,
    Statements,
    is_query,
    is_search,
    may_return,
    precondition,
)
from javagist.java.facts.terms import Argument, Call, Field, New, Term, This, TypeName, value_of
from javagist.java.syntax import parts

_MAX_CALLS = 200
_MAX_NESTING = 40
_CALL = re.compile(rb"(?<!\w)(\w+)\(")
_WELL_KNOWN = re.compile(
    r"(?:fire|notify)[A-Z]\w*|repaint|requestLayout|postInvalidate|close|closeQuietly|flush|mkdirs"
    r"|createDirectories|forceMkdir|await\w*|wait|join|waitFor|submit|execute|start|\w+Async"
    r"|invokeLater|runLater|asyncExec|runOnUiThread|getBytes|toLowerCase"
    r"|toUpperCase|\w+IgnoreCase|sort|getSuperclass|put|putIfAbsent"
    r"|ensure(?:Open|NotClosed)|(?:check|validate|verify|assert|require|publish|invalidate)\w*"
    r"|orElseThrow|clear\w*Caches?|(?:mark|set)(?:Dirty|Changed|Modified)|commit"
    r"|exit|add|addAll|putAll|remove|removeAll|removeIf|clear|reverse|fill|FileOutputStream|FileWriter|newOutputStream|newBufferedWriter|write|writeString"
)
_CHECK = re.compile(r"(?:check|validate|verify|assert|require)(?![a-z])")
_ASIDE = re.compile(r"(?:check|validate|verify|require|fire|notify|lock|unlock)(?![a-z])")
_PERMISSION = re.compile(r"Permission|Access$|Privilege|Authori[sz]|UserCan|Rights")
_EFFECTS = {
    re.compile(r"publish\w*Event"): Trait.PUBLISHES,
    re.compile(r"(?:invalidate|clear)\w*Caches?"): Trait.INVALIDATES,
    re.compile(r"markDirty|markModified|markChanged|setChanged"): Trait.MARKS_CHANGED,
    re.compile(r"commit"): Trait.COMMITS,
}
_ANNOTATIONS = dict.fromkeys(("Nullable", "CheckForNull", "NullableDecl"), Trait.NULLABLE) | {
    "Transactional": Trait.TRANSACTIONAL,
    "Cacheable": Trait.CACHES,
    "Async": Trait.RUNS_IN_BACKGROUND,
    "CacheEvict": Trait.INVALIDATES,
    "ConditionalOnMissingBean": Trait.YIELDS_TO_BEAN,
    "Scheduled": Trait.SCHEDULED,
    "Retryable": Trait.RETRIES,
}
_ANNOTATIONS |= dict.fromkeys(
    ("PreAuthorize", "Secured", "RolesAllowed", "RequiresPermissions"), Trait.AUTHORIZES
)
_CHANGING = re.compile(r"(?:add|put|remove)(?:All|If)?|clear|sort|reverse|fill")
_CONTAINER = re.compile(r"\w*(?:List|Set|Map|Collection|Queue|Deque)\b|\w+\[")
_EXECUTOR = re.compile(r"executor|pool", re.IGNORECASE)
_LISTENERS = re.compile(r"listeners|observers", re.IGNORECASE)


def declared_traits(method: Method) -> list[Located]:
    found = (_ANNOTATIONS.get(name) for name in method.annotations)
    declared: list[Located] = [
        (Shows(trait), method.node.children[:1])
        for trait in found
        if trait and (method.result_type or trait is not Trait.NULLABLE)
    ]
    if names := tuple(name.rpartition(".")[2] for name in method.exceptions):
        declared.append((Declares(names), [n for n in parts(method.node) if n.type == "throws"]))
    return declared


def traits(method: Method, body: Node, statements: Statements) -> list[Located]:
    found: dict[Fact, Sequence[Node]] = {}
    reader = _Traits(method, body, statements)
    for fact, node in (
        *reader.of_calls(),
        *reader.of_statements(),
        *handling(method, body, statements),
    ):
        found.setdefault(fact, [node])
    return list(found.items())


class _Traits:
    def __init__(self, method: Method, body: Node, statements: Statements) -> None:
        self._method, self._body, self._statements = method, body, statements
        self._top = statements.inside(body)[:_MAX_CALLS]
        self._has_catch = method.source.data.find(b"catch", *body.byte_range) >= 0
        is_returned = self._top and self._top[-1].type == "return_statement"
        self._result = statements.value(self._top[-1]) if is_returned else None

    def of_calls(self) -> Iterator[tuple[Shows, Node]]:
        own = self._method.name
        named = _CALL.finditer(self._method.source.data, *self._body.byte_range)
        for match in islice(named, _MAX_CALLS):
            name = match[1].decode()
            if name != own and not _WELL_KNOWN.fullmatch(name):
                continue
            word = self._body.descendant_for_byte_range(*match.span(1))
            node = word.parent if word and word.type.endswith("identifier") else None
            call = self._statements.scope.term(node)
            if node and _opens_for_writing(call) and self._around(node):
                yield Shows(Trait.OVERWRITES), node
            elif node and isinstance(call, Call) and (around := self._around(node)):
                fact = self._again(call, around) if name == own else self._known(call, around)
                if fact:
                    yield fact if isinstance(fact, Shows) else Shows(fact), node

    def _around(self, node: Node) -> list[str]:
        """The types of the nodes that hold it; none if it is in a log line, a throw or a catch."""
        around: list[str] = []
        while node != self._body and node.parent and len(around) < _MAX_NESTING:
            node = node.parent
            if node.type in ("catch_clause", "throw_statement", "class_body") or (
                node.type.endswith("_statement") and self._statements.logs(node)
            ):
                return []
            around.append(node.type)
        return around

    def _again(self, call: Call, around: list[str]) -> Trait | None:
        """A call of the method's own name."""
        overloads = self._method.siblings.overloads(call.name)
        count = len(call.arguments)
        if count != len(self._method.parameters):
            return None
        match call.receiver:
            case Field("parent" | "mParent") | Call(This(), "getParent", ()):
                is_last_resort = len(self._top) > 1 and self._top[0].type != "if_statement"
                return Trait.ASKS_PARENT if is_last_resort and self._result else None
            case This(False) if len({one for one in overloads if len(one) == count}) <= 1:
                is_repeated = not LOOPS.isdisjoint(around) or "lambda_expression" in around
                return Trait.RECURSES if is_repeated else None
        return None

    def _known(self, call: Call, around: list[str]) -> Shows | Trait | None:
        if not OTHER_BODIES.isdisjoint(around):
            return Trait.IGNORES_CASE if _compares_argument(call) else None
        is_sure = LOOPS.isdisjoint(around) and {"if_statement", "switch_block"}.isdisjoint(around)
        is_last = bool(self._top) and call in self._statements.actions(self._top[-1])
        is_step = around[0] == "expression_statement"
        for pattern, effect in _EFFECTS.items() if is_step and is_sure else ():
            if pattern.fullmatch(call.name):
                return effect
        escapes = is_sure and not (self._has_catch and any(one[:4] == "try_" for one in around))
        match call:
            case Call(sought, "orElseThrow", (_,)) if escapes:
                return Trait.DEMANDS_PRESENCE if is_search(sought) else None
            case Call(TypeName("System"), "exit", _):
                return Trait.EXITS
            case Call(Argument() as given, name, _) if _CHANGING.fullmatch(name) and is_step:
                return _changed(given)
            case Call(TypeName("Collections" | "Arrays"), name, (Argument() as given, *_)) if (
                _CHANGING.fullmatch(name)
            ):
                return _changed(given)
            case Call(_, name, _) if name.startswith(("fire", "notify")):
                is_event = name.startswith("fire") or "Listener" in name or "Observer" in name
                return Trait.NOTIFIES if is_event and around[0] == "expression_statement" else None
            case Call(This(), "repaint" | "requestLayout" | "postInvalidate", ()):
                return Trait.REPAINTS
            case Call(Argument() as given, "close", ()) | Call(
                _, "closeQuietly", (Argument() as given,)
            ) if is_sure:
                return Shows(Trait.CLOSES, given)
            case Call(Argument() as given, "flush", ()) if is_last:
                return Shows(Trait.FLUSHES, given)
            case Call(_, "mkdirs" | "createDirectories" | "forceMkdir", _):
                return Trait.MAKES_DIRECTORIES
            case Call(_, "await" | "awaitTermination" | "wait" | "waitFor", _) | Call(
                _, "join", ()
            ):
                return Trait.WAITS if around[0] == "expression_statement" else None
            case Call(Field(pool), "submit" | "execute", (_,)) if _EXECUTOR.search(pool):
                return Trait.RUNS_IN_BACKGROUND if is_last or call == self._result else None
            case Call(TypeName("CompletableFuture"), "runAsync" | "supplyAsync", _):
                return Trait.RUNS_IN_BACKGROUND if is_last or call == self._result else None
            case Call(thread, "start", ()) if is_last:
                made = value_of(thread)
                is_thread = isinstance(made, New) and made.type.endswith("Thread")
                return Trait.RUNS_IN_BACKGROUND if is_thread else None
            case Call(_, "invokeLater" | "runLater" | "asyncExec" | "runOnUiThread", _):
                return Trait.RUNS_ON_UI_THREAD if len(self._top) == 1 else None
            case Call(_, "getBytes", (charset,)) if len(self._top) <= 3:
                return Trait.USES_UTF_8 if re.search("UTF.?8", repr(charset)) else None
            case Call(Argument(), "toLowerCase" | "toUpperCase", _):
                is_key = around[:2] == ["argument_list", "method_invocation"] and any(
                    isinstance(one, Call)
                    and one.name in ("get", "contains", "containsKey", "valueOf")
                    and one.arguments == (call,)
                    and one.receiver != TypeName("String")
                    for one in terms.subterms(self._result or call)
                )
                is_switch = around[:2] == ["parenthesized_expression", "switch_expression"]
                return Trait.IGNORES_CASE if is_key or is_switch else None
            case Call(TypeName(), "sort", (listed, *_)) | Call(listed, "sort", _) if is_sure:
                is_result = listed == self._result and isinstance(listed, terms.Local)
                is_final = call in self._statements.actions(self._top[-2:][0])
                return Trait.SORTS if is_result and is_final else None
            case Call(This(), name, ()) if name.endswith(("Open", "Closed")) and is_sure:
                return Shows(Trait.REQUIRES_OPEN, This())
            case Call(_, name, _) if _CHECK.match(name) and is_step and escapes:
                if _PERMISSION.search(name):
                    return Trait.AUTHORIZES
                return Shows(Trait.CHECKS, call) if not precondition(call, self._method) else None
            case Call(Field(store) | terms.Constant(store), "put" | "putIfAbsent", (_, kept)):
                is_read = f"{store}.get(" in self._method.source.text(self._body)
                is_result = kept == self._result and isinstance(kept, terms.Local)
                return Trait.CACHES if is_read and is_result else None
            case Call(_, "getSuperclass", ()):
                return Trait.CLIMBS_SUPERCLASSES if not LOOPS.isdisjoint(around) else None
        return Trait.IGNORES_CASE if _compares_argument(call) else None

    def _steps(self) -> list[Node]:
        """The top statements, with those of a `try` or a `synchronized` in its place."""
        steps: list[Node] = []
        for node in self._top:
            is_wrapper = node.type in ("try_statement", "synchronized_statement")
            steps += (
                self._statements.inside(node.child_by_field_name("body")) if is_wrapper else [node]
            )
        return steps[:_MAX_CALLS]

    def of_statements(self) -> Iterator[tuple[Shows, Node]]:
        """What the statements at the top of the body do, where none of them returns early."""
        cleared: set[Term] = set()
        text = self._method.source.text
        steps = self._steps()
        for index, node in enumerate(steps):
            if node.type == "if_statement" and cleared:
                then = self._statements.inside(node.child_by_field_name("consequence"))
                node = next(iter(then), node)
            if node.type == "enhanced_for_statement":
                if index and _LISTENERS.search(self._method.source.field(node, "value")):
                    is_call = self._statements.inside(parts(node)[-1])[:1]
                    match is_call and self._statements.actions(is_call[0]):
                        case [Call(terms.Element())]:
                            yield Shows(Trait.NOTIFIES), node
                node = next(iter(self._statements.inside(parts(node)[-1])), node)
            for action in self._statements.actions(node):
                match action:
                    case Call(Field() as store, "clear", ()):
                        cleared.add(store)
                    case Call(store, "add" | "addAll" | "put" | "putAll", _) if store in cleared:
                        yield Shows(Trait.REPLACES_ALL), node
                    case Call(Field(), "put", (key, _)) if _is_from_argument(key):
                        reads = re.search(r"\.(?:get|contains\w*)\(", text(self._body))
                        if len(steps) <= 5 and not reads and self._is_only_change(steps, index):
                            yield Shows(Trait.REPLACES_ENTRY), node
                    case Assigns(Field(), "=", value) if given := _copied(value):
                        yield Shows(Trait.COPIES_ARGUMENT, given), node

    def _is_only_change(self, steps: list[Node], index: int) -> bool:
        """Whether the other steps only check, declare, notify or return, and none skips it."""
        statements = self._statements

        def is_aside(step: Node) -> bool:
            if step.type == "if_statement" and not step.child_by_field_name("alternative"):
                return statements.only_throws(step)
            if step.type == "return_statement":
                value = statements.value(step)
                return not isinstance(value, Call) or is_query(value)
            return statements.is_idle(step) or any(
                isinstance(one, Call)
                and (_ASIDE.match(one.name) or precondition(one, self._method))
                for one in statements.actions(step)
            )

        others = steps[:index] + steps[index + 1 :]
        return all(map(is_aside, others)) and not any(map(may_return, steps[:index]))


def _opens_for_writing(term: Term) -> bool:
    """Whether it empties a file that the caller names."""
    match term:
        case (
            New("FileOutputStream" | "FileWriter", (Argument() as given,))
            | Call(
                TypeName("Files"), "newOutputStream" | "newBufferedWriter", (Argument() as given,)
            )
            | Call(TypeName("Files"), "write" | "writeString", (Argument() as given, _))
        ):
            return given.type in ("File", "Path", "String")
    return False


def _changed(given: Argument) -> Shows | None:
    return Shows(Trait.CHANGES_ARGUMENT, given) if _CONTAINER.match(given.type) else None


def _is_from_argument(term: Term) -> bool:
    match value_of(term):
        case Argument(_, written):
            return written not in ("int", "long")
        case Call(Argument(), _, ()):
            return True
    return False


def _compares_argument(call: Call) -> bool:
    sides = map(value_of, (call.receiver, *call.arguments))
    return call.name.endswith("IgnoreCase") and any(isinstance(one, Argument) for one in sides)


def _copied(value: Term) -> Argument | None:
    match value:
        case Call(Argument() as given, "clone", ()) | Call(_, "copyOf", (Argument() as given, *_)):
            return given
        case New(name, (Argument() as given,)) if terms.is_collection(name):
            return given if given.type != "int" and "Comparator" not in given.type else None
    return None
