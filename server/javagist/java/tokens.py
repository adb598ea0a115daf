"""A second opinion on a file, from a lexer that follows javac and owes nothing to tree-sitter."""

import re

_UNICODE_ESCAPE = re.compile(r"\\\\|\\u+([0-9a-fA-F]{4})")
_TOKEN = re.compile(
    r'''//[^\r\n]*+ | /\*.*?(?:\*/|\Z)
    | ( """(?:[^"\\]++|\\.|"(?!""))*+"{0,3} | "(?:[^"\\\r\n]++|\\[^\r\n])*+"?
      | '(?:[^'\\\r\n]++|\\[^\r\n])*+'? | [\w$]++ | \S )''',
    re.VERBOSE | re.DOTALL,
)
_CLOSED_LITERAL = re.compile(r"""(["']).*(?<!\\)(?:\\\\)*\1""", re.DOTALL)
_UNDECODED = re.compile("[\0\udc80-\udcff]")


def code_tokens(data: bytes) -> list[str]:
    """Everything but comments and white space, after Unicode escapes have been read."""
    text = _UNICODE_ESCAPE.sub(_unescape, data.decode(errors="surrogateescape"))
    return list(filter(None, _TOKEN.findall(text)))


def is_misdecoded(data: bytes) -> bool:
    """Whether bytes that are not UTF-8 text reach the code, or break open a literal."""
    if not _UNDECODED.search(data.decode(errors="surrogateescape")):
        return False
    return any(
        _UNDECODED.search(token) and not _CLOSED_LITERAL.fullmatch(token)
        for token in code_tokens(data)
    )


def _unescape(match: re.Match[str]) -> str:
    return chr(int(match[1], 16)) if match[1] else match[0]
