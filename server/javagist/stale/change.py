"""What the rules for two versions share. They find words that only the old code bore out."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

from javagist.java.names import simple_type
from javagist.java.resolution.surroundings import Surroundings
from javagist.stale.behaviour import Behaviour, Failure
from javagist.stale.comment import Comment, Passage
from javagist.stale.finding import Rule, Stale
from javagist.stale.predicates import Predicate
from javagist.wording.phrases import Phrase


class Change(ABC):
    """One method before and after, and the comment that it has now."""

    def __init__(self, comment: Comment, old: Behaviour, new: Behaviour, around: Surroundings):
        self.comment, self.old, self.new, self.around = comment, old, new, around
        self.earlier = Comment(old.method)
        before, after = (dict(one.method.parameters) for one in (old, new))
        self.renamed = {
            was: now
            for was, now in zip(before, after, strict=False)
            if was not in after and now not in before and len(before) == len(after)
        }

    def findings(self) -> Iterator[Stale]:
        """A passage that was edited along with the code is taken to be true."""
        kept = {(one.tag, one.subject, one.prose) for one in self.earlier.passages}
        for found in self.candidates():
            passage = found.passage
            if found.rule == Rule.TAG_LIST or (passage.tag, passage.subject, passage.prose) in kept:
                yield found

    @abstractmethod
    def candidates(self) -> Iterator[Stale]:
        """What would be stale, if the comment were as before."""

    def throws_tags(self, failure: Failure) -> list[Passage]:
        tags = self.comment.passages
        return [one for one in tags if failure.exception and one.exception == failure.exception]

    @cached_property
    def was_complete(self) -> bool:
        """Whether the old comment had a tag for each parameter, result and declared exception."""
        method, earlier = self.old.method, self.earlier
        named = {one.exception or one.subject for one in earlier.passages}
        declared = {*dict(method.parameters), *map(simple_type, method.exceptions)}
        has_result = not method.result_type or bool(earlier.tags("return"))
        return has_result and declared <= named and "inheritDoc" not in earlier.text

    def needs_tag(self, tag: str) -> bool:
        """Whether the comment was complete, in a file whose authors write tags of that kind."""
        is_tagged = any(one.subject or one.tag == "return" for one in self.earlier.passages)
        is_usual = f"@{tag}".encode() in self.old.method.source.data
        return self.was_complete and (is_tagged or is_usual)

    def lacking(self, head: str, said: Phrase) -> Iterator[Stale]:
        """A missing tag, shown on the passage after which it belongs, or else on the first."""
        passages = self.comment.passages
        for last in ([one for one in passages if one.precedes(head)] or passages[:1])[-1:]:
            words = last.start, last.body_start if last.tag else last.end
            yield Stale(Rule.TAG_LIST, last, words, said, head)

    def now(self, test: Predicate) -> Predicate:
        """With the parameters' new names."""

        def renamed(text: str) -> str:
            return re.sub(
                r"(?<![\w$.])[\w$]+", lambda name: self.renamed.get(name[0], name[0]), text
            )

        return Predicate(renamed(test.subject), test.relation, renamed(test.value))


def callees(code: Behaviour) -> set[tuple[str, int]]:
    field = code.method.source.field
    return {
        (
            field(call, "name") or field(call, "type") or field(call, "constructor"),
            arguments.named_child_count,
        )
        for call in code.calls
        if (arguments := call.child_by_field_name("arguments"))
    }
