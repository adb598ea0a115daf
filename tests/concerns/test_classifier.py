import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from javagist.concerns.classifier import Classifier, Kind, shipped_classifier
from javagist.concerns.finder import file_concerns
from javagist.concerns.vocabulary import Vocabulary

WORDS = "TODO : never log the password race lock checks permission naïve 漢字 42 getURL"
TEXTS = st.lists(st.lists(st.sampled_from(WORDS.split())).map(" ".join), max_size=6)


def test_an_unknown_word_is_read_in_pieces():
    vocabulary = Vocabulary(["un", "lock", "locked", "url", "?"])
    assert vocabulary.encode("unlocked lockURL? zebra") == [1, 3, 2, 4, 5]


@given(TEXTS)
def test_a_sentence_does_not_depend_on_its_neighbours(texts):
    together = shipped_classifier().chances(texts)
    for text, chances in zip(texts, together, strict=True):
        assert shipped_classifier().chances([text])[0] == pytest.approx(chances, abs=1e-4)


@given(TEXTS)
def test_asking_for_descriptions_only_adds_flags(texts):
    plain, more = (shipped_classifier().flags(texts, descriptions=d) for d in (False, True))
    for flags, others in zip(plain, more, strict=True):
        assert Kind.DESCRIPTION not in {flag.kind for flag in flags}
        assert {flag[:2] for flag in flags} <= {flag[:2] for flag in others}


def test_saving_keeps_its_answers(tmp_path):
    shipped_classifier().save(tmp_path / "copy")
    copy = Classifier.load(tmp_path / "copy")
    assert copy.thresholds == shipped_classifier().thresholds
    assert np.allclose(copy.chances([WORDS]), shipped_classifier().chances([WORDS]), atol=1e-4)


@pytest.mark.parametrize(
    "lines",
    [
        ["Load the user's profile and settings", "The password must never be logged"],
        [
            "load the profile of the user",
            "password must never be logged",
            "then draw the main page",
        ],
    ],
)
def test_a_neighbouring_line_does_not_hide_a_hit(lines):
    (found,) = file_concerns("".join(f"// {line}\n" for line in lines).encode())
    assert lines[1] in found.sentence.text
