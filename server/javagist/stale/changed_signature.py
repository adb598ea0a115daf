"""Names, result types and lists of tags that a change to a declaration has left behind."""

import re
from collections.abc import Iterator

from javagist.java.names import raw_type, split_name
from javagist.java.resolution.library import BOXES
from javagist.stale.change import Change, lacking
from javagist.stale.finding import Rule, Stale, fact
from javagist.stale.signature import CODE_NAME, tag_heads

_CONTAINERS = ("array", "list", "set", "map", "iterator", "stream", "optional")


class SignatureChange(Change):
    def candidates(self) -> Iterator[Stale]:
        yield from self._names()
        yield from self._result_type()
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
        before, after = _type_names(was), _type_names(now)
        if any(len(name) == 1 for name in after - before):  # A type variable may stand for it.
            return
        before -= self.new.tokens
        words = [rf"(?-i:{name})" for name in before - after if len(split_name(name)) > 1]
        words = [one for one in words if not any(one[5:-1] in name for name in after)]
        kind = _container(was)
        # In plain English, any collection is "a list of" things, or "the set of" them.
        is_loose = kind in ("list", "set") and re.match(r"Collection|Iterable|List|Stream", now)
        if kind and kind not in now.lower() and kind != _container(now) and not is_loose:
            words.append(rf"(?:an?|the) (?:\w+ )?{kind}(?= (?:of|with|containing)\b|\s*[.,]|\s*\Z)")
        if was.lower() == "boolean" and "boolean" not in now.lower():
            words.append("true|false")
        for passage in self.comment.about_result if words else ():
            if found := passage.first(rf"\b(?:{'|'.join(words)})\b"):
                said = fact("the result type is now {}", now)
                yield Stale(Rule.RESULT_TYPE, passage, found.span(), said)

    def _missing_tags(self) -> Iterator[Stale]:
        """Only where the old comment had a tag for everything of that kind."""
        old, new, comment = self.old.method, self.new.method, self.comment
        if "inheritDoc" in comment.text:
            return
        tags, earlier = comment.tags("param"), {one.subject for one in self.earlier.tags("param")}
        named = {tag.subject for tag in tags}
        if tags and earlier >= set(dict(old.parameters)) and named <= set(tag_heads(new)):
            for name in dict(new.parameters):
                if name not in named and name not in dict(old.parameters):
                    said = fact("no tag describes the new parameter {}", name)
                    yield lacking(tags[-1], said, f"@param {name}")
        described = [one for one in comment.passages if one.subject and one.prose]
        if new.result_type and not old.result_type and described and not comment.about_result:
            said = fact("no tag describes the new result of type {}", new.result_type)
            yield lacking((tags or described)[-1], said, "@return")
        thrown = [one for one in comment.passages if one.exception]
        documented = {one.exception for one in thrown}
        was, now = ([name.rpartition(".")[2] for name in one.exceptions] for one in (old, new))
        if thrown and documented >= set(was) and set(was) <= set(now):
            for name, written in zip(now, new.exceptions, strict=True):
                covering = {*documented, "RuntimeException"}
                if name not in was and not covering & {name, *self.around.lineage(new, written)}:
                    said = fact("no tag describes the new exception {}", name)
                    yield lacking(thrown[-1], said, f"@throws {written}")


def _type_names(written: str) -> set[str]:
    return set(re.findall(r"[A-Z][\w$]*", written))


def _container(written: str) -> str:
    last = split_name(raw_type(written))[-1:]
    kind = "array" if written.endswith("]") else "".join(last).lower()
    return kind if kind in _CONTAINERS else ""
