import pytest
from hypothesis import given
from hypothesis import strategies as st

from javagist.concerns.sentences import MAX_LENGTH, comment_sentences, file_sentences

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
    source = (mark + SAMPLE.replace("\n", line_end)).encode()
    assert [(one.line, one.text) for one in file_sentences(source)] == EXPECTED


def test_markdown_comments_lose_their_markup_and_samples():
    comment = (
        "/// Hold `this.lock` first.\n/// ```\n/// not prose\n/// ```\n/// - See [the rules](x)"
    )
    assert list(comment_sentences(comment)) == [(0, "Hold this.lock first."), (4, "See the rules")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/** {@snippet class=Demo}\n * Not safe. */", [(2, "Not safe.")]),
        ("/** Emits {@code <pre>}.\n * Not safe. */", [(1, "Emits <pre>."), (2, "Not safe.")]),
        ("/** <pre>\n a b\n </pre> Not safe. */", [(3, "Not safe.")]),
        ('/** Kept "as is" here. */', [(1, 'Kept "as is" here.')]),
        ("// It is not thread-safe (see above);", [(1, "It is not thread-safe (see above);")]),
        (
            "/** Never call {@link\n #run(String)}.\n Not safe. */",
            [(1, "Never call run."), (3, "Not safe.")],
        ),
        ("/** Use {@code a. b} now */", [(1, "Use a. b now")]),
        ("int x; // the count\n// Not safe.", [(1, "the count"), (2, "Not safe.")]),
        ("int x; // not safe\n       // at all", [(1, "not safe at all")]),
        ("// Racy, cf. Pool. E.g. on close.", [(1, "Racy, cf. Pool."), (1, "E.g. on close.")]),
        ("// I.e. keys etc. are wiped", [(1, "I.e. keys etc. are wiped")]),
        ("// Load the user\n// Never log it", [(1, "Load the user"), (2, "Never log it")]),
        ("// load it\n// never log it at all", [(1, "load it"), (2, "never log it at all")]),
        ("// never log it\n// hack: it does", [(1, "never log it"), (2, "hack: it does")]),
        ("// Never send it to\n// Kafka", [(1, "Never send it to Kafka")]),
        ("// Copy\n// because it is shared", [(1, "Copy because it is shared")]),
        ("/* Never tell\n Kafka this */", [(1, "Never tell Kafka this")]),
        ("// Not \x1bsafe.\x00", [(1, "Not safe.")]),
        ("// Not &#x202e;safe.", [(1, "Not safe.")]),
        ("char c = '\"'; // Not safe.", [(1, "Not safe.")]),
    ],
)
def test_prose_that_looks_like_something_else(text, expected):
    assert [(one.line, one.text) for one in file_sentences(text.encode())] == expected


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
