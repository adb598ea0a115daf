import pytest
from hypothesis import given
from hypothesis import strategies as st

from javagist.concerns.sentences import MAX_LENGTH, comment_sentences, file_sentences
from javagist.java.syntax import parse

SAMPLE = """/*
 * Copyright 2020 Example. Licensed under the Apache License. You may not use this file.
 */
/** Holds keys, e.g. for {@link Vault#open(String) the vault}.
 * It is <b>not</b> thread-safe
 * at all.<p>Use it &amp; close it.
 * <pre>
 *   try { use the sample }
 *   more of the sample
 * </pre>
 * @author some one
 * @throws SecurityException if the caller
 *     lacks the right
 */
class Keys {
  String url = "http://no/comment /* nor this one */";
  void open() {
    // Never log the
    // password.
    // log.info("the password is " + password);
    // if (retry) {
    go(); /* Retry on failure */
  }
}
"""
EXPECTED = [
    (4, "Holds keys, e.g. for the vault."),
    (5, "It is not thread-safe at all."),
    (6, "Use it & close it."),
    (12, "@throws SecurityException if the caller lacks the right"),
    (18, "Never log the password."),
    (22, "Retry on failure"),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_prose_is_kept_and_the_rest_is_not(line_end, mark):
    source = parse((mark + SAMPLE.replace("\n", line_end)).encode())
    assert [(one.line, one.text) for one in file_sentences(source)] == EXPECTED


def test_markdown_comments_lose_their_markup_and_samples():
    comment = (
        "/// Hold `this.lock` first.\n/// ```\n/// not prose\n/// ```\n/// - See [the rules](x)"
    )
    assert list(comment_sentences(comment)) == [(0, "Hold this.lock first."), (4, "See the rules")]


def test_an_endless_sentence_comes_in_parts_that_lose_nothing():
    parts = [text for _, text in comment_sentences("// " + "some words " * 500)]
    assert max(map(len, parts)) <= MAX_LENGTH
    assert " ".join(parts).split() == ["some", "words"] * 500


@given(
    st.lists(
        st.sampled_from(["ab ", "Cd. ", "\n", "* ", "{@code ", "}", "<p>", "<pre>", "@x ", "é"])
    )
)
def test_sentences_are_single_lines_in_order_within_their_comment(pieces):
    comment = f"/* {''.join(pieces)} */"
    found = list(comment_sentences(comment))
    lines = [line for line, _ in found]
    assert lines == sorted(lines)
    assert all(line <= comment.count("\n") and "\n" not in text for line, text in found)
