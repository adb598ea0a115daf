import pytest

from javagist.errors import UserError
from javagist.java.syntax import parse
from javagist.javadoc.layout import Style
from javagist.workspace.settings import Settings, settings_for, style_for


def test_the_nearest_file_above_applies(tmp_path):
    (tmp_path / "javagist.toml").write_bytes(
        b'\xef\xbb\xbfvisibility = "public"\r\nmin-confidence = 1'
    )
    assert settings_for(tmp_path / "a" / "b") == Settings(visibility="public", min_confidence=1.0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tag = true", "unknown setting 'tag'"),
        ('tags = "yes"', "must be true or false"),
        ("min-confidence = 90", "from 0 to 1"),
        ('visibility = "all"', "one of public, protected"),
        ("tags =", "Invalid value"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    (tmp_path / "javagist.toml").write_text(text)
    with pytest.raises(UserError, match=f"javagist.toml: .*{message}"):
        settings_for(tmp_path)


@pytest.mark.parametrize(("length", "width"), [("80", 80), ("off", 100)])
def test_width_comes_from_editorconfig(tmp_path, length, width):
    (tmp_path / ".editorconfig").write_text(f"root = true\n[*.java]\nmax_line_length = {length}\n")
    assert style_for(tmp_path / "A.java", parse(b""), Settings()) == Style(width=width)


@pytest.mark.parametrize(
    ("doc", "expected"), [("/// Said.", True), ("/** Said. */", False), ("////", False)]
)
def test_the_style_follows_the_file(doc, expected):
    source = parse(f"class A {{\n{doc}\nvoid f() {{}} }}".encode())
    assert style_for(None, source, Settings()).is_markdown == expected
