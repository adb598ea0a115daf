"""The documented methods of one project, less junk, and a sample of its other declarations."""

import random
import re
from collections.abc import Collection, Iterator, Sequence
from hashlib import blake2b

from javagist.features import declaration_tree
from javagist.java.comments import is_generated
from javagist.java.declarations import Declaration, Method, TypeDefinition, declarations, methods
from javagist.java.first_sentence import first_sentence
from javagist.java.syntax import parse
from javagist_training.corpus.manifest import Project
from javagist_training.corpus.shards import Place, Row
from javagist_training.corpus.skeleton import skeleton
from javagist_training.corpus.sources import java_files, java_paths

_MAX_FILE_BYTES = 1_000_000
_SAMPLED_FILES = 250
_JUNK = re.compile(
    r"\b(TODO|FIXME|XXX|DOCUMENT ME|NOI18N)\b|[@{}]|://|[-=*/#_]{3}"
    r"|(?i:non-javadoc|auto-?generated|^deprecated|^see\b|^created by|^copyright|^describe\b.*here"
    r"|^description of the|^insert the method|initialize the form\.)"
)


def mine(project: Project) -> Iterator[Row]:
    """Rows in path order, without the project's own duplicates."""
    seen: set[bytes] = set()
    for path, data in java_files(project):
        if len(data) > _MAX_FILE_BYTES or not _may_have_docs(data):
            continue
        source = parse(data)
        if is_generated(source):
            continue
        for method in methods(source):
            sentence = first_sentence(doc) if (doc := method.doc) else None
            if sentence is None or is_junk(sentence) or method.node.has_error:
                continue
            name, code = method.name, method.text
            keys = duplicate_keys(name, code, sentence)
            if seen.isdisjoint(keys):
                seen.update(keys)
                yield _row(project, path, method, sentence)


def sample(project: Project, labelled: Collection[Place]) -> Iterator[Row]:
    """From a draw of files, tests among them: the undocumented methods, the fields and the types.

    With them come the `labelled` declarations.
    """
    paths = java_paths(project)
    drawn = set(random.Random(project.name).sample(paths, min(len(paths), _SAMPLED_FILES)))
    wanted = drawn.union(path for _, path, _ in labelled)
    for path, data in java_files(project, wanted.__contains__):
        if len(data) > _MAX_FILE_BYTES:
            continue
        source = parse(data)
        is_drawn = path in drawn and not is_generated(source)
        for one in _with_a_place(list(declarations(source))):
            is_mined = isinstance(one, Method) and one.doc_nodes
            is_plain = is_drawn and not is_mined and not one.node.has_error
            if is_plain or (project.name, path, one.line) in labelled:
                yield _row(project, path, one, first_sentence(one.doc or "/** */") or "")


def _with_a_place(found: Sequence[Declaration]) -> Iterator[Declaration]:
    """A label names a line, which stands for its methods, or else for its first declaration."""
    taken = {one.line for one in found if isinstance(one, Method)}
    for one in found:
        if isinstance(one, Method) or one.line not in taken:
            taken.add(one.line)
            yield one


def _row(project: Project, path: str, declared: Declaration, sentence: str) -> Row:
    named = project.name, path, declared.line, declared.owner, declared.name, _kind(declared)
    code = skeleton(declared) if isinstance(declared, TypeDefinition) else declared.text
    overloads = _overloads(declared) if isinstance(declared, Method) else []
    return Row(*named, sentence, code, declaration_tree(declared), overloads)


def duplicate_keys(name: str, code: str, sentence: str) -> tuple[bytes, ...]:
    """Two rows are duplicates if they have the same code, or the same name and sentence."""
    texts = "".join(code.split()), f"{name} {sentence.lower().rstrip('.')}"
    return tuple(blake2b(text.encode(), digest_size=8).digest() for text in texts)


def is_junk(sentence: str) -> bool:
    return (
        not 2 <= len(sentence.split()) <= 60
        or not sentence[0].isalpha()
        or not sentence.isascii()
        or bool(_JUNK.search(sentence))
    )


def _may_have_docs(data: bytes) -> bool:
    """Spares parsing the many files whose only doc comments come before the first member."""
    opening = data.find(b"{")
    return data.find(b"/**", opening) >= 0 or data.find(b"///", opening) >= 0


def _overloads(method: Method) -> list[str]:
    others = set(method.siblings.overloads(method.name)) - {tuple(method.parameters)}
    return sorted(", ".join(f"{one.type} {one.name}" for one in listed) for listed in others)


def _kind(declared: Declaration) -> str:
    if isinstance(declared, TypeDefinition):
        return "type"
    if not isinstance(declared, Method) or declared.is_constructor:
        return declared.kind.value
    if declared.is_accessor:
        return "accessor"
    return "bodiless" if declared.body is None else "method"
