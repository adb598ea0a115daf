"""A file's settings, from the nearest `javagist.toml` above it and from `.editorconfig`."""

import tomllib
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from javagist.errors import UserError
from javagist.java.declarations import methods
from javagist.java.syntax import Source
from javagist.javadoc.google import google_style
from javagist.javadoc.layout import Style
from javagist.javadoc.policy import CONFIDENT, Policy, Standard, Visibility
from javagist.workspace.editor_config import properties

FILE_NAME = "javagist.toml"
_CHARSETS = {"latin1": "latin-1", "utf-16be": "utf-16-be", "utf-16le": "utf-16-le"}
"""Those that `.editorconfig` has besides UTF-8."""


class CommentStyle(StrEnum):
    AUTO = "auto"
    BLOCK = "block"
    MARKDOWN = "markdown"


@dataclass(frozen=True)
class Settings:
    comment_style: CommentStyle = CommentStyle.AUTO
    encoding: str = ""
    """Empty leaves it to `.editorconfig`."""
    include_tests: bool = False
    min_confidence: float = CONFIDENT
    only_useful: bool = False
    skip_accessors: bool = False
    standard: Standard = Standard.NONE
    tags: bool = False
    visibility: Visibility = Visibility.PRIVATE

    @property
    def policy(self) -> Policy:
        return Policy(
            self.visibility,
            self.skip_accessors,
            self.min_confidence,
            self.only_useful,
            self.standard,
        )

    def overridden(self, **given: Any) -> "Settings":
        """With each value that is not None."""
        return replace(self, **{name: value for name, value in given.items() if value is not None})


def settings_for(folder: Path | None) -> Settings:
    """For the files in `folder`; the defaults for a buffer that has no file."""
    folder = folder and folder.resolve()
    for candidate in [folder, *folder.parents] if folder else []:
        if (candidate / FILE_NAME).is_file():
            return _read(candidate / FILE_NAME)
    return Settings()


def encoding_for(path: Path, settings: Settings) -> str:
    if settings.encoding:
        return settings.encoding
    # A fault elsewhere in the file is for `style_for` to report, since only writing needs the rest.
    return _CHARSETS.get(properties(path, lambda _: None).get("charset", ""), "utf-8")


def style_for(path: Path | None, source: Source, settings: Settings) -> Style:
    """In `auto`, a file gets `///` if that is how most of its methods are documented."""
    style = Style(settings.comment_style == CommentStyle.MARKDOWN)
    if settings.comment_style == CommentStyle.AUTO:
        style = Style(_is_mostly_markdown(source))
    found = properties(path, _refuse) if path else {}
    widths = {
        "width": found.get("max_line_length", ""),
        "tab_width": found.get("tab_width", found.get("indent_size", "")),
    }
    chosen: dict[str, Any] = {name: int(text) for name, text in widths.items() if text.isdecimal()}
    style = replace(style, **{name: width for name, width in chosen.items() if width})
    return google_style(style) if settings.standard == Standard.GOOGLE else style


def _refuse(message: str) -> None:
    raise UserError(message)


def _is_mostly_markdown(source: Source) -> bool:
    if b"///" not in source.data:
        return False
    docs = [method.doc for method in methods(source) if method.doc]
    # A ruler of slashes is a doc comment to javac, but no sign that its author writes Markdown.
    markdown = sum(doc.startswith("///") and not doc.startswith("////") for doc in docs)
    return 2 * markdown > len(docs)


def _read(path: Path) -> Settings:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UserError(f"{path}: {error}") from error
    defaults: dict[str, Any] = {
        field.name.replace("_", "-"): field.default for field in fields(Settings)
    }
    values = {}
    for key, value in table.items():
        if key not in defaults:
            raise UserError(f"{path}: unknown setting {key!r}; there are {', '.join(defaults)}")
        kind = type(defaults[key])
        if expected := _expectation(kind, value):
            raise UserError(f"{path}: {key} is {value!r}, but must be {expected}")
        values[key.replace("-", "_")] = kind(value)
    return Settings(**values)


def _expectation(kind: type[Any], value: object) -> str | None:
    """What a setting of that kind must be, if `value` is not."""
    if issubclass(kind, StrEnum):
        return None if value in list(kind) else "one of " + ", ".join(kind)
    if kind is float:
        is_share = (
            isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 1
        )
        return None if is_share else "a number from 0 to 1"
    return None if isinstance(value, kind) else "true or false" if kind is bool else "a string"
