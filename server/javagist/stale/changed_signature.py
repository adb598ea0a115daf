"""Names, result types and lists of tags that a change to a declaration has left behind."""

import re
from collections.abc import Iterator

from javagist.java.names import raw_type, simple_type, split_name
from javagist.java.resolution.library import BOXES
from javagist.stale.change import Change
from javagist.stale.comment import Passage
from javagist.stale.finding import Rule, Stale, fact
from javagist.stale.signature import CODE_NAME, tag_heads

_CONTAINERS = ("array", "list", "set", "map", "iterator", "stream", "optional")
_AS_CODE = r"(?:\{@(?:code|link|linkplain) |<code>|<tt>|`|\[)(?:[a-z]\w*\.)*"


class SignatureChange(Change):
    def candidates(self) -> Iterator[Stale]:
        yield from self._names()
        yield from self._result_type()
        yield from self._parameter_types()
        yield from self._missing_tags()

    def _names(self) -> Iterator[Stale]:
        old, new = self.old, self.new
        gone = dict.fromkeys(dict(old.method.parameters), "the method no longer has a parameter {}")
        if old.owner and new.owner:
            used = old.tokens - {old.method.name}
            members = [one for one in used if one in old.owner.fields or one in old.owner.methods]
            gone |= dict.fromkeys(members, "the class no longer has a member {}")
        for name in sorted(gone.keys() - new.tokens):
            is_plainly_code = len(split_name(name)) > 1
            pattern = rf"(?<![\w$#.])(?P<name>{re.escape(name)})(?![\w$])"
            for passage in self.comment.passages:
                for found in passage.find(
                    pattern if is_plainly_code else CODE_NAME, in_markup=True
                ):
                    is_meant = found["name"] == name and passage.subject != name
                    if is_meant and passage.tag != "see" and not self._is_member(name):
                        said, renamed = fact(gone[name], name), self.renamed.get(name, "")
                        yield Stale(Rule.REFERENCE, passage, found.span("name"), said, renamed)

    def _is_member(self, name: str) -> bool:
        """A former member may have moved to a supertype that is out of sight."""
        found = list(self.around.members(self.new.method, name))
        if name in dict(self.old.method.parameters):
            return bool(found) and found[0] != []
        return any(one != [] for one in found)

    def _result_type(self) -> Iterator[Stale]:
        was, now = (one.method.result_type for one in (self.old, self.new))
        if was == now or not was or not now or BOXES.get(was, was) == BOXES.get(now, now):
            return
        if any(len(name) == 1 for name in _type_names(now) - _type_names(was)):
            return  # A type variable may stand for the old type.
        kind, words = _container(was), []
        # In plain English, any collection is "a list of" things, or "the set of" them.
        is_loose = kind in ("list", "set") and re.match(r"Collection|Iterable|Stream", now)
        if kind and kind not in now.lower() and kind != _container(now) and not is_loose:
            words.append(rf"(?:an?|the) (?:\w+ )?{kind}(?= (?:of|with|containing)\b|\s*[.,]|\s*\Z)")
        if was.lower() == "boolean" and "boolean" not in now.lower():
            words.append("true|false")
        names = self._former_names(was, now)
        for passage in self.comment.about_result:
            found = passage.first(rf"\b(?:{'|'.join(words)})\b") if words else None
            if at := _naming(passage, names) or (found and found.span()):
                yield Stale(Rule.RESULT_TYPE, passage, at, fact("the result type is now {}", now))

    def _parameter_types(self) -> Iterator[Stale]:
        """The comment names the type that a parameter used to have."""
        types = dict(self.new.method.parameters)
        for name, was in self.old.method.parameters:
            name = self.renamed.get(name, name)
            words = self._former_names(was, types[name]) if name in types else []
            for passage in self.comment.passages if words else ():
                is_about_it = not passage.tag or (passage.tag, passage.subject) == ("param", name)
                if is_about_it and (at := _naming(passage, words)):
                    said = fact("the type of {} is now {}", name, types[name])
                    yield Stale(Rule.REFERENCE, passage, at, said)

    def _former_names(self, was: str, now: str) -> list[str]:
        """The classes that only the old type names. A `Resource` may be a `WritableResource`."""
        before, after = _type_names(was), _type_names(now)
        if any(len(name) == 1 for name in after - before):  # A type variable may stand for it.
            return []
        gone = sorted(before - self.new.tokens - set(BOXES.values()))
        return [one for one in gone if len(one) > 1 and not any(one in name for name in after)]

    def _missing_tags(self) -> Iterator[Stale]:
        """Only where the old comment had a tag for everything of that kind."""
        if "inheritDoc" not in self.comment.text:
            yield from self._new_parameters()
            yield from self._new_result()
            yield from self._new_exceptions()

    def _new_parameters(self) -> Iterator[Stale]:
        was, new = dict(self.old.method.parameters), self.new.method
        earlier, named = (
            {one.subject for one in each.tags("param")} for each in (self.earlier, self.comment)
        )
        is_kept_up = (named and earlier >= set(was)) or (not was and self.needs_tag("param"))
        for name in dict(new.parameters) if is_kept_up and named <= set(tag_heads(new)) else ():
            if name not in named and name not in was:
                said = fact("no tag describes the new parameter {}", name)
                yield from self.lacking(f"@param {name}", said)

    def _new_result(self) -> Iterator[Stale]:
        result, comment = self.new.method.result_type, self.comment
        is_described = any(one.subject and one.prose for one in comment.passages)
        is_new = result and not self.old.method.result_type and not comment.about_result
        if result and is_new and (is_described or self.needs_tag("return")):
            said = fact("no tag describes the new result of type {}", result)
            yield from self.lacking("@return", said)

    def _new_exceptions(self) -> Iterator[Stale]:
        """Where one has taken another's place, the old tag is stale, and none is missing."""
        old, new, lineage = self.old.method, self.new.method, self.around.lineage
        documented = {one.exception for one in self.comment.passages if one.exception}
        was, now = (set(map(simple_type, one.exceptions)) for one in (old, new))
        is_kept_up = documented >= was and (documented or self.needs_tag("throws"))
        if not is_kept_up or not all(now & {*lineage(new, one)} for one in was - now):
            return
        for written in new.exceptions:
            name = simple_type(written)
            covering = {*was, *documented, "RuntimeException"}
            if not covering & {name, *lineage(new, written)}:
                said = fact("no tag describes the new exception {}", name)
                yield from self.lacking(f"@throws {written}", said)


def _naming(passage: Passage, types: list[str]) -> tuple[int, int] | None:
    """Where it names one of the classes. A name of one word counts only if it is marked as code."""
    for name in types:
        lead = r"(?<![\w$])" if len(split_name(name)) > 1 else _AS_CODE
        pattern = rf"{lead}(?P<name>{re.escape(name)})(?![\w$#]|\.\w)"
        for found in passage.find(pattern, in_markup=True):
            return found.span("name")
    return None


def _type_names(written: str) -> set[str]:
    return set(re.findall(r"[A-Z][\w$]*", written))


def _container(written: str) -> str:
    last = split_name(raw_type(written))[-1:]
    kind = "array" if written.endswith("]") else "".join(last).lower()
    return kind if kind in _CONTAINERS else ""
