"""The shipped model behind its constraints, and the rules that check and mend its sentences."""

import random
import re

import pytest

from javagist.java.declarations import methods
from javagist.java.syntax import parse
from javagist.summary.brief import Brief
from javagist.summary.english import gerund, indefinite_article, third_person
from javagist.summary.gist import is_sound, name_gist
from javagist.summary.phrases import render
from javagist.summary.repair import repaired
from javagist.summary.summariser import Summariser
from tests.support import CASES, EXAMPLE, member


def brief(code, owner="Sample"):
    return Brief.of(member(code, owner))


def all_briefs():
    return [
        Brief.of(m)
        for file in (EXAMPLE, *CASES.glob("*.java"))
        for m in methods(parse(file.read_bytes()))
    ]


@pytest.mark.parametrize(
    ("code", "kept", "barred"),
    [
        ("double getLowestVisibleX() { return min(highest, lowest); }", "lowest", "highest"),
        ("void disableCache() { cache.enable(false); }", "Disables", "enabl"),
        (
            "Foo deserialize(byte[] data) { return serializer.serialize(data); }",
            "Deserializes",
            " serializes",
        ),
        ("void getConfig() { load(); }", "config", "Returns"),
        ("Foo find(String key) { return safe ? null : g(); }", "Finds", "null"),
        ("URL parseHTTPHeaderURL(String text) { return g(text); }", "HTTP header URL", "http"),
        ("void validateFrobnitz(Frobnitz f) { g(); }", "frobnitz", "<"),
    ],
)
def test_the_gist_keeps_the_names_meaning(summariser, code, kept, barred):
    (summary,) = summariser.summarise([brief(code)])
    for gist in summary.candidates:
        assert barred not in render(gist.words)
    assert kept in summary.gist_text


def test_any_method_gets_a_proper_sentence(summariser):
    rng = random.Random(0)
    pieces = [
        "get",
        "Is",
        "To",
        "URL",
        "Zq",
        "2",
        "_",
        "$",
        "And",
        "Not",
        "Größe",
        "Items",
        "Of",
        "A",
    ]
    names = ["_" + "".join(rng.choices(pieces, k=rng.randint(1, 12))) for _ in range(120)]
    types = ["void", "boolean", "int[]", "Sample"]
    briefs = [brief(f"{rng.choice(types)} {name}({rng.choice(['', 'int a'])});") for name in names]
    briefs += [brief("Sample() {}"), brief("int f() { return " + "a + " * 5000 + "a; }")]
    for summary in summariser.summarise(briefs + all_briefs()):
        assert re.fullmatch(r"[A-Z]\w*s .*[^ ]\.", summary.text), summary.text
        assert "<unknown>" not in summary.text
        assert 0 <= summary.confidence <= 1


def test_a_summary_does_not_depend_on_its_batch(summariser):
    briefs = all_briefs()[:40]
    together = [summary.text for summary in summariser.summarise(briefs)]
    assert together == [summariser.summarise([one])[0].text for one in briefs]


@pytest.mark.gpu
def test_cuda_agrees_with_the_cpu(summariser):
    briefs = all_briefs()
    on_gpu = Summariser(None, "cuda", pytest.fail).summarise(briefs)
    same = sum(a.text == b.text for a, b in zip(on_gpu, summariser.summarise(briefs), strict=True))
    assert same >= 0.98 * len(briefs)


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("String bytesToHex(byte[] b);", "convert the hex to bytes"),
        ("void f(int a);", "add the the value"),
        ("boolean isOpen();", "return true if the open"),
        ("void onPlay();", "run when a sound is play"),
        ("void loadUserFile();", "load the file user"),
    ],
)
def test_unsound_sentences_are_turned_away(code, sentence):
    assert not is_sound(tuple(sentence.split()), brief(code))


@pytest.mark.parametrize(
    ("code", "before", "after"),
    [
        ("void load(Path path);", "load the given module", "load the module"),
        ("void load(Path path);", "load the given path", "load the given path"),
        ("void clear();", "clear this user settings", "clear these user settings"),
        ("void openAndRun();", "open and run it", "open and runs it"),
    ],
)
def test_repairs(code, before, after):
    assert repaired(tuple(before.split()), brief(code, "UserSettings")) == tuple(after.split())


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("Sample(String name) {}", "creates a new Sample from the given name"),
        ("void removeMsgFromQueue();", "removes the message from the queue"),
        ("void deleteRecursive(File folder);", "deletes the given folder recursively"),
        ("boolean isCacheEnabled();", "returns whether the cache is enabled"),
        ("int[] toArray();", "returns this object as an array"),
        ("void shutdown();", "shuts down this object"),
        ("void xyzzy();", "performs the xyzzy operation"),
    ],
)
def test_the_sentence_from_the_name_alone(code, sentence):
    assert render(name_gist(brief(code)).words) == sentence


def test_word_forms():
    verbs = ["copy", "flush", "have", "unset", "memoize", "stringify"]
    assert [third_person(v) for v in verbs] == [
        "copies",
        "flushes",
        "has",
        "unsets",
        "memoizes",
        "stringifies",
    ]
    assert [gerund(v) for v in verbs[3:]] == ["unsetting", "memoizing", "stringifying"]
    words = ["user", "hour", "URL", "XML", "IOException", "ID"]
    assert [indefinite_article(word) for word in words] == ["a", "an", "a", "an", "an", "an"]


def test_a_first_word_that_the_result_type_shares_is_no_verb(summariser):
    method = member("Stream<ImportSnippet> importSnippets() { return keys().map(this::find); }")
    assert summariser.summarise([Brief.of(method)])[0].gist[0] == "returns"
