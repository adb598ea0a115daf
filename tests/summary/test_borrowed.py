"""People's words in the new comment, beside near misses that must lend nothing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from javagist.ide.cache import SummaryCache
from javagist.java.declarations import declarations
from javagist.java.syntax import parse
from javagist.javadoc.escaping import hover_markdown
from javagist.javadoc.insertion import checked_result
from javagist.javadoc.layout import Style
from javagist.javadoc.tags import tags
from javagist.javadoc.writer import comment_for
from javagist.summary.brief import Brief
from javagist.summary.candidates import Candidate, Gist
from javagist.summary.summary import Judged, Origin, Summary, Verdict
from javagist.wording.phrases import render
from tests.javadoc.test_escaping import AWKWARD, visible_text
from tests.support import marked

OURS = Judged(Candidate(Gist.by_rule(("does", "ours"))), Verdict(0, 0.4, 0.6, 0))
COVERED = "/** The distance already covered, in metres. */ double covered;\n"
LABEL = "/** The name on the sign, or null if there is none. */ T label;\n"
OPEN = """/**
 * Opens a link to the given host at the specified port.
 *
 * @param address the name of the machine
 * @param port where it listens
 * @return the link, already greeted
 */
Link open(String address, int port) { return g(); }
"""


def summarised(members):
    """The declaration whose name is marked."""
    data, offset = marked(f"class Trip {{\n{members}\n}}")
    *_, declaration = declarations(parse(data), offset, offset)
    return declaration, Summary.best(Brief.of(declaration), [OURS])


def said(members):
    declaration, summary = summarised(members)
    described = [(head, *phrase) for head, phrase in tags(declaration, summary)]
    return [render(phrase, span="`{}`".format) for phrase in (summary.description, *described)]


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        (
            COVERED + "double $0getCovered() { return covered; }",
            [
                "Returns the distance already covered, in metres.",
                "@return the distance already covered, in metres",
            ],
        ),
        (
            COVERED + "void $0setCovered(double c) { this.covered = c; }",
            [
                "Sets the distance already covered, in metres.",
                "@param c the distance already covered, in metres",
            ],
        ),
        (
            COVERED + "$0Trip(double covered) { this.covered = covered; }",
            ["Does ours.", "@param covered the distance already covered, in metres"],
        ),
        (
            "/// True if `stop` was called. Never reset.\nboolean done;\n"
            "boolean $0isDone() { return done; }",
            [
                "Returns whether `stop` was called. Never reset.",
                "@return whether `stop` was called",
            ],
        ),
        (
            "/** Names of the {@link a.Stop}s (or {@code null}). */ List<T> all;\n"
            "List<T> $0all() { return List.copyOf(all); }",
            [
                "Returns the names of the `Stop`s (or `null`), as an immutable copy.",
                "@return the names of the `Stop`s (or `null`), as an immutable copy",
            ],
        ),
        (
            OPEN + "Link $0open(String host) { return open(host, 80); }",
            [
                "Opens a link to the given host at the default port.",
                "@param host the name of the machine",
                "@return the link, already greeted",
            ],
        ),
        (
            "/** Book seats for {@code who}. */ void book(T who, int quantity) { g(); }\n"
            "void $0book(T guest) { book(guest, 1); }",
            ["Books seats for `guest`, with a quantity of `1`.", "@param guest the guest"],
        ),
        (
            "// Sort the stops by their\n// distance, e.g. for a map\n@A\nvoid $0sort() { g(); }",
            ["Sorts the stops by their distance, for example for a map."],
        ),
        (
            "/* Excludes the last point, which belongs to the next leg. */\nT $0getPoints();",
            [
                "Does ours. Excludes the last point, which belongs to the next leg.",
                "@return the points",
            ],
        ),
        (
            "// Must be called with the lock held.\nvoid $0flush() { g(); }",
            ["Does ours. Must be called with the lock held."],
        ),
        (
            "/** Deletes the logs. */ void purge(boolean dryRun) { g(); }\n"
            "void $0purge() { purge(false); }",
            ["Deletes the logs."],
        ),
        (
            "// longest wait between two stops\nint $0longestWait;",
            ["Longest wait between two stops."],
        ),
    ],
)
def test_what_is_borrowed(members, expected):
    assert said(members) == expected
    assert said(members.replace("\n", "\r\n")) == expected


@pytest.mark.parametrize(
    "members",
    [
        COVERED + "double $0getCovered() { return covered / 1000; }",
        COVERED + "double $0getCovered() { update(); return covered; }",
        COVERED + "void $0setCovered(double km) { covered = km * 1000; }",
        COVERED + "void $0add(double more) { covered += more; }",
        COVERED + "double $0same(double covered) { return covered; }",
        "/** The left and the top. */ int x, y; int $0getY() { return y; }",
        "/** We keep this to save time. */ int size; int $0getSize() { return size; }",
        "/** Size is updated by each call. */ int size; int $0getSize() { return size; }",
        "/** The size in caf\ufffds. */ int size; int $0getSize() { return size; }",
        OPEN + "Link $0open(URI uri) { return open(uri.getHost(), 80); }",
        OPEN + "Link $0open(String host) { check(); return open(host, 80); }",
        "/** Lists the trips of the given user. */ void list(T user) { g(); }\n"
        "void $0list() { list(null); }",
        "/** Deletes the logs. */ void purge(boolean dryRun) { g(); }\n"
        "void $0purge() { purge(true); }",
        "/** Adds it using the given sort order. */ void add(T rule, boolean reverse) { g(); }\n"
        "void $0add(T rule) { add(rule, false); }",
        "/** Opens with the given capacity and size. */ void open(int capacity, int size) {}\n"
        "void $0open(int size) { open(16, size); }",
        "/** Fills a part of the array. */ void fill(int[] all, int n) { g(); }\n"
        "void $0fill(int[] all) { fill(all, all.length); }",
        "/** Returns the old stops. */ T clear(T log) { return g(); }\n"
        "void $0clear() { clear(null); }",
        "/** Logs the error and throw it again. */ void log(T cause) { g(); }\n"
        "void $0log() { log(null); }",
        LABEL + "void $0setLabel(T label) { this.label = Objects.requireNonNull(label); }",
        LABEL + "void $0setLabel(T s) { if (s == null) throw new E(); label = s; }",
        "/** The time to wait, unit is millisecond. */ int time; int $0getTime() { return time; }",
        "/** The time to wait, unit seconds. */ int time; int $0getTime() { return time; }",
        "/** Lower number, higher rank. */ int order; int $0getOrder() { return order; }",
        "/** Responsible for making popups. */ T ui; T $0getUi() { return ui; }",
        "/** Timing fields. */ int sent; int $0getSent() { return sent; }",
        "/** Whether server is up. */ boolean on; boolean $0isOn() { return on; }",
        "/** Whether server uses ints. */ boolean on; boolean $0isOn() { return on; }",
        "/** New alerts of this scan. */ int alerts; int $0getAlertCount() { return alerts; }",
        "// Handles the key that was selected\n// Runs unlocked\nvoid $0handleKey() { g(); }",
        "// Reads target time or throws.\nT $0getTargetTime() { return g(); }",
        "// Trip header constructors take a hash.\n$0Trip(T hash) { g(); }",
        "// Move stop into new trip\nvoid $0move() { g(); }",
        "// Moves the stop to the the front.\nvoid $0move() { g(); }",
        "// This is run on another thread.\nvoid $0download() { g(); }",
        "// Should not be needed any more.\nvoid $0reset() { g(); }",
        "// TODO: make this faster than it is now\nvoid $0run() { g(); }",
        "// ---- All the methods that run things ----\nvoid $0run() { g(); }",
        "/////////\n// Runs all of the things\n/////////\n\nvoid $0run() { g(); }",
        "// We keep this apart so that it is fast.\nvoid $0run() { g(); }",
        "// Public methods\nvoid $0run() { g(); }",
        "// void run(int times) { g(); }\nvoid $0run() { g(); }",
        "// return new Trip(first, second, third);\nvoid $0run() { g(); }",
        "// Runs the whole trip again.\n\nvoid $0run() { g(); }",
        "int laps; // how often to run the trip\nvoid $0run() { g(); }",
        "// Codes of the errors that a trip can have\nint $0ERROR_LATE;\nint ERROR_LOST;",
    ],
)
def test_near_miss(members):
    assert said(members)[0] == "Does ours."


def test_only_words_that_add_to_the_names_have_a_confidence_of_their_own():
    getter = "double $0getCovered() { return covered; }"
    _, told = summarised(COVERED + getter)
    _, echo = summarised("/** The covered of this trip. */ double covered;" + getter)
    assert told.origin == echo.origin == Origin.AUTHOR
    assert told.verdict != OURS.verdict == echo.verdict


def test_peoples_words_are_written_wherever_ours_would_be():
    declaration, summary = summarised(COVERED + "double $0getCovered() { return covered; }")
    sure = Summary.best(Brief.of(declaration), [OURS._replace(verdict=Verdict(0, 0, 1, 0))])
    assert sure.reaches(0.999) and not summary.reaches(0.999)


@pytest.mark.parametrize(
    ("members", "old", "new"),
    [
        (COVERED + "double $0getCovered() { return covered; }", "metres", "{@code metres}"),
        (OPEN + "Link $0open(String host) { return open(host, 80); }", "machine", "server"),
        ("// Runs the first lap.\nvoid $0run() { g(); }", "first", "last"),
        ("// The time of the first lap.\nint $0time;", "first", "last"),
    ],
)
def test_a_change_to_the_lender_spoils_the_cached_summary(members, old, new):
    cache = SummaryCache()
    cache.put(*summarised(members))
    assert cache.get(summarised("\n" + members)[0])
    assert cache.get(summarised(members.replace(old, new))[0]) is None


@given(
    st.lists(st.sampled_from([*AWKWARD, " ", "&#42;&#47;", "&#64;", "{@code ", "}", "(", ")"])),
    st.booleans(),
)
def test_borrowed_text_stays_text(pieces, is_markdown):
    text = "".join(pieces).replace("\\u", "\\\\u")
    for members in (
        f"// Runs the lap {text}\nint $0run() {{ g(); }}",
        f"/// The lap {text}\nint lap;\nint $0getLap() {{ return lap; }}",
    ):
        declaration, summary = summarised(members)
        (comment,) = comment_for(declaration, summary, Style(is_markdown, 40), None)
        checked_result(declaration.source.data, [comment])
        heads = [word for line in comment.text.splitlines() for word in line.split()[1:2]]
        assert [word for word in heads if word[0] == "@"] == ["@return"]
        assert visible_text(hover_markdown(summary.description)) == render(summary.description)
