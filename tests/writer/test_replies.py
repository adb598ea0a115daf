import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from javagist.java.resolution.units import Unit
from javagist.javadoc.escaping import hover_markdown
from javagist.javadoc.insertion import checked_result
from javagist.javadoc.layout import Style
from javagist.javadoc.writer import comment_for
from javagist.summary.brief import Brief
from javagist.writer.checks import objection
from javagist.writer.prompt import Prompt
from javagist.writer.reply import read_reply, without_unfinished
from javagist.writer.rewording import reworded
from tests.javadoc.test_escaping import AWKWARD, visible_text
from tests.support import member, summary_saying

PROMPT = Prompt("", ("summary", "@param key", "@return"))
WHOLE = {"summary": "Finds the `key`", "@param key": "what to find", "@return": "its place"}
AS_JSON = json.dumps(WHOLE | {"summary": "Finds the `key`. It is quick."})
FIND = "int find(String key) { if (key == null) throw new KeyException(); return at(key) & 0xFF; }"
LOOK = "Item look(String key) { if (key == null) return null; return itemMap.get(key); }"


def prompt_of(method):
    return Prompt.of(Unit(method.source, ""), method, lambda *_: None)


@pytest.mark.parametrize(
    "content",
    [
        AS_JSON,
        AS_JSON[:-1] + ', "@throws X": "cut sho',
        f"Here is the JSON:\n```json\n{AS_JSON}\n```\nHope it helps.",
        f'<think>Perhaps {{"summary": "Sorts it."}}</think>{AS_JSON}',
        f"Sorts it, I think.\n</think>\n\n{AS_JSON}",
        "Sure! Here:\n```java\n/**\n * Finds the\n * {@code key}.\n *\n"
        " * @param key what to\n *     find\n * @return its place\n */\n```",
        "**Summary:** This method finds the `key`.\n@param key: what to find\n@returns its place.",
    ],
)
def test_the_words_are_found_in_any_wrapping(content):
    assert read_reply(content, PROMPT) == WHOLE


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(WHOLE),
        "<think>Is it.</think>Finds the `key`.\n@param key what to find\n@return its place",
        "/**\n * Finds the `key`.\n *\n * @param key what to\n *   find\n * @return its place\n */",
    ],
)
def test_wherever_a_reply_is_cut_no_half_is_read(content):
    found = [read_reply(without_unfinished(content[:end]), PROMPT) for end in range(len(content))]
    assert all(reply.items() <= WHOLE.items() for reply in found if reply)
    assert "@param key" in found[-1]


@pytest.mark.parametrize(
    "content", ["", "I cannot help.", '{"summary": 3}', '{"summary": "The key."}', "<think>Is it."]
)
def test_no_summary_is_no_reply(content):
    assert read_reply(content, PROMPT) is None


@pytest.mark.parametrize(
    ("code", "key", "passes", "fails"),
    [
        (FIND, "summary", "Finds it, throwing `KeyException`", "Finds it, throwing IOException"),
        (FIND, "summary", "Finds the `key` by its UTF ID", "Finds the `name`"),
        (LOOK, "summary", "Looks in itemMap", "Looks in itemCache"),
        (FIND, "summary", "Returns an 8-bit place up to 255", "Returns a place up to 256"),
        (FIND, "summary", "Finds the key", "Finds the key" + " and the key's place" * 20),
        (FIND, "summary", "Finds the key", "Finds the key \u202e"),
        (FIND, "summary", "Finds the key", "Finds the key in a thread-safe way"),
        (FIND, "@return", "the place", "the place, or `null` if there is none"),
        (FIND, "@param key", "the key, not `null`", "the key, which may be `null`"),
        (FIND, "summary", "Finds it, failing if the key is null", "Does nothing if key is null"),
        (LOOK, "summary", "Returns null if the key is null", "Looks, throwing if the key is null"),
        (LOOK, "@return", "the item, or `null`", "the item, never `null`"),
        (
            "void free(Link link) { pool.add(link); }",
            "summary",
            "Returns it to the pool",
            "Returns it",
        ),
        ("void save() { throw new Refusal(); }", "summary", "Always throws", "Saves the sample"),
        ("void empty() { all.clear(); }", "summary", "Empties it", "Empties it and returns a list"),
        ("private void save() {}", "summary", "Does nothing", "Saves the sample"),
        ("boolean isOn() { return false; }", "summary", "Returns false", "Always returns `true`"),
    ],
)
def test_the_checks_from_both_sides(code, key, passes, fails):
    method = member(code)
    prompt, brief = prompt_of(method), Brief.of(method)
    assert objection(key, passes, prompt, brief) is None
    assert objection(key, fails, prompt, brief)


def test_prose_keeps_its_punctuation_and_articles():
    method = member(LOOK)
    text = 'Gives an 8-bit `Item`\'s "name" (or `null`): `key`-based, else null, via itemMap'
    summary = reworded(
        summary_saying(("looks", "up"), method), prompt_of(method), {"summary": text}
    )
    assert hover_markdown(summary.sentence) == (
        'Gives an 8-bit `Item`\'s "name" (or `null`): `key`-based, else `null`, via `itemMap`.'
    )


@given(
    st.lists(st.sampled_from([*AWKWARD, "\n", "key", ":", "(", "1)", ","]), max_size=8),
    st.booleans(),
)
def test_a_reply_stays_text(pieces, is_markdown):
    method, text = member(LOOK), "".join(pieces)
    prompt = prompt_of(method)
    prompt = prompt._replace(text=prompt.text + text)  # As if a comment in the code had held it.
    content = json.dumps({"summary": f"Finds it {text}", "@param key": text})
    summary = reworded(summary_saying(("looks", "up"), method), prompt, read_reply(content, PROMPT))
    (comment,) = comment_for(method, summary, Style(is_markdown, 40), None)
    checked_result(method.source.data, [comment])
    heads = [line.split()[1:2] for line in comment.text.splitlines()]
    assert [one for (one,) in filter(None, heads) if one[0] == "@"] == ["@param", "@return"]
    assert visible_text(hover_markdown(summary.sentence)) == summary.text
