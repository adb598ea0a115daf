import pytest

from javagist.features import declaration_tree
from javagist.model.problem import Choice
from javagist.model.vocabulary import SPECIAL_WORDS, Vocabulary
from javagist.summary.lexicon import Lexicon
from javagist.summary.shortlist import Shortlister
from javagist.wording.phrases import Code
from tests.support import member

WORDS = [*SPECIAL_WORDS, "return", "the", "message", "users", "safely"]
LEXICON = Lexicon(["return"], ["the"], ["the"], {"msg": ["message"]}, {"get": 0.9, "msg": 0.9})
SHORTLISTER = Shortlister(Vocabulary(WORDS, len(WORDS), 4, ["return"]), LEXICON)


def choices(code):
    problem, words, _ = SHORTLISTER(declaration_tree(member(code)))
    return {word: Choice(*row) for word, row in zip(words, problem.choices, strict=True)}


def test_a_word_needs_evidence_or_the_lexicon():
    found = choices("Mail getUserMsg();")
    assert found.keys() == {
        "return",
        "the",
        "message",
        "users",
        "get",
        "user",
        "msg",
        "mail",
        "sample",
    }
    assert {word for word, choice in found.items() if choice.covers} == {"user", "users"}
    assert (found["return"].opens, found["return"].follows, found["the"].opens) == (1, 0, 0)


def test_a_word_may_recur_if_it_is_small_or_the_signature_repeats_it():
    found = choices("Mail getUserMail(long userId);")
    assert found["the"].family == found["user"].family == 0 != found["mail"].family


@pytest.mark.parametrize(
    ("code", "words", "shown"),
    [
        ("void parseBase64URL();", "parse the base 64 url", ("parse", "the", "base64", "URL")),
        ("void readVector3f();", "read a vector 3 f", ("read", "a", "vector3f")),
        ("void add(ZkNode n);", "add the zknode", ("add", "the", Code("ZkNode"))),
    ],
)
def test_words_are_spelled_as_the_code_spells_them(code, words, shown):
    evidence = SHORTLISTER(declaration_tree(member(code))).evidence
    spelled = SHORTLISTER.spelled(words.split(), evidence)
    assert [(type(word), word) for word in spelled] == [(type(word), word) for word in shown]
