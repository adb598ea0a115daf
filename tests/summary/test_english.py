import pytest
from hypothesis import given, strategies

from javagist.summary.inflection import joined, pieces
from javagist.wording.english import gerund, indefinite_article, third_person
from javagist.wording.phrases import render, sentence

CODE = frozenset({"consume", "voucher", "release", "entry", "write", "items"})


def test_word_forms():
    verbs = ["copy", "flush", "have", "unset", "memoize", "stringify"]
    assert " ".join(map(third_person, verbs)) == "copies flushes has unsets memoizes stringifies"
    assert [gerund(v) for v in verbs[3:]] == ["unsetting", "memoizing", "stringifying"]
    words = ["user", "hour", "URL", "XML", "IOException", "ID"]
    assert [indefinite_article(word) for word in words] == ["a", "an", "a", "an", "an", "an"]


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("consuming", ("consume", "+ing")),
        ("entries", ("entry", "+s")),
        ("written", ("write", "+ed")),
        ("items", ("items",)),
        ("users", ("users",)),
    ],
)
def test_an_inflected_word_of_the_code_is_a_copy_and_a_mark(word, written):
    assert pieces(word, CODE) == written


@given(
    strategies.lists(strategies.sampled_from(["the", "vouchers", "released", "consuming", "entry"]))
)
def test_joining_undoes_splitting(words):
    written = ["test", *(piece for word in words for piece in pieces(word, CODE))]
    said, sizes = zip(*joined(written, CODE), strict=True)
    assert (said, sum(sizes)) == (("test", *words), len(written))


@pytest.mark.parametrize(
    "text", ["write +s it", "add the +s", "add voucher +s +s", "add entry +ing"]
)
def test_a_misplaced_mark_spoils_the_sentence(text):
    assert joined(text.split(), CODE) is None


def test_an_opening_article_suits_an_acronym():
    said = [render(sentence(("an", word))) for word in ("DAO", "USB", "LDAP", "JAR", "item")]
    assert said == ["A DAO.", "A USB.", "An LDAP.", "A JAR.", "An item."]


def test_a_plural_takes_no_second_mark():
    assert joined(["the", "gaps", "+s"], {"gaps"}) is None
