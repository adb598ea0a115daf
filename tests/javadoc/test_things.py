import pytest

from javagist.javadoc.tags.things import name_noun


@pytest.mark.parametrize(
    ("name", "written", "said"),
    [
        ("from", "int", "the start value"),
        ("to", "Path", "the target path"),
        ("with", "String", "the string"),
        ("in", "InputStream", "the input stream"),
    ],
)
def test_a_preposition_is_no_noun(name, written, said):
    assert " ".join(name_noun(name, written)) == said
