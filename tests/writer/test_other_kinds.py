"""The writer on types, fields and enum constants."""

import json

import pytest
from lsprotocol import types

from javagist.java.declarations import declarations
from javagist.java.resolution.units import Unit
from javagist.java.syntax import parse
from javagist.summary.brief import Brief
from javagist.writer.checks import objection
from javagist.writer.prompt import Prompt
from javagist.writer.reply import read_reply
from tests.lsp.client import editor
from tests.support import save_files
from tests.writer.stand_in import completion
from tests.writer.test_editor import hover_saying

TRIP = """package travel;

public class Trip {
    /** In metres. */
    private int length;
    public long pause = 500;

    public enum Heading { NORTH }

    public record Leg<T>(T start) {}

    void rest() {
        Thread.sleep(pause);
    }
}
"""


def subject(name, text=TRIP):
    unit = Unit(parse(text.encode()), "")
    declaration = next(one for one in declarations(unit.source) if one.name == name)
    return Prompt.of(unit, declaration, lambda *_: None), Brief.of(declaration)


def test_a_field_is_sent_with_its_uses():
    assert subject("pause")[0].text == (
        "In: package travel\nIn: public class Trip\n\nField:\npublic long pause = 500;\n\n"
        'Lines that name it:\nThread.sleep(pause);\n\nKeys: "summary"'
    )


def test_a_type_is_sent_with_its_members_and_asked_for_its_tags():
    text = subject("Trip")[0].text
    assert "Class:\npublic class Trip\n\nMembers:\nprivate int length; // In metres.\n" in text
    assert subject("Leg")[0].keys == ("summary", "@param <T>", "@param start")


def test_a_huge_type_keeps_within_the_budget():
    text = "class Trip { int size;\n" + "int f() { return size; }\n" * 3000 + "}"
    assert all(len(subject(name, text)[0].text) < 6100 for name in ("Trip", "size"))


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("The time to rest, in milliseconds.", "The time to rest, in milliseconds"),
        ("Time to rest. More.", "Time to rest"),
        ("This field holds the time to rest.", "Holds the time to rest"),
        ("A `Trip` is a journey on foot.", "A journey on foot"),
        ("Sure, here is the summary.", None),
    ],
)
def test_a_summary_need_not_open_with_a_verb(written, read):
    reply = read_reply(json.dumps({"summary": written}), subject("pause")[0])
    assert (reply and reply["summary"]) == read


@pytest.mark.parametrize(
    ("name", "passes", "fails"),
    [
        ("pause", "The time to rest, 500 at first", "The time to rest, 600 at first"),
        ("pause", "The time to rest", "Returns the time to rest"),
        ("pause", "The time to rest", "The time to rest, or `null` for none"),
        ("pause", "How long to rest", "Whether to rest"),
        ("Trip", "A class that models a journey", "An interface that models a journey"),
        ("Trip", "A journey", "A thread-safe journey through `Country`"),
    ],
)
def test_the_checks_from_both_sides(name, passes, fails):
    assert objection("summary", passes, *subject(name)) is None
    assert objection("summary", fails, *subject(name))


def test_write_uses_its_words_for_every_kind_but_keeps_peoples(server, tmp_path, javagist):
    getter = "/** The way still to walk. */ int left; public int getLeft() { return left; }"
    save_files(tmp_path, {"Trip.java": TRIP.replace("void rest", getter + "\nvoid rest")})
    javagist("write", tmp_path, "--standard", "doclint", *server.options)
    text = (tmp_path / "Trip.java").read_text()
    for name in ("Trip", "pause", "Heading", "NORTH", "Leg"):
        assert f"Stands in for {{@code {name}}}." in text
    assert "@param start some words" in text and "Returns the way still to walk." in text
    assert not any("Method:\npublic int getLeft" in prompt for prompt in server.prompts)


async def test_hover_on_a_field_gets_the_writers_words(server):
    async with editor(*server.options) as client:
        at = client.open(TRIP.replace("long pause", "long $0pause"))
        assert "with the writer" in await hover_saying(client, at, "Stands in for `pause`.")


async def test_lenses_tell_two_files_of_the_same_class_apart(server):
    server.answer = lambda body: completion(
        "Starts the game." if "extends" in body["messages"][-1]["content"] else "Starts the job."
    )
    files = {"file:///one/A.java": ("", "job"), "file:///two/A.java": (" extends B", "game")}
    async with editor(*server.options, initialization_options={"codeLens": True}) as client:
        for uri, (header, word) in files.items():
            at = client.open(f"class A{header} {{ void $0run() {{ go(); }} }}", uri)
            await hover_saying(client, at, word, uri)
        for uri, (_, word) in files.items():
            asked = types.CodeLensParams(types.TextDocumentIdentifier(uri))
            (lens,) = await client.text_document_code_lens_async(asked)
            assert lens.command.title == f"Starts the {word}."
