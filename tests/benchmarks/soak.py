"""Random edits, cancellations and requests across 200 open files.

    python -m tests.benchmarks.soak

Each hover's answer is compared with what the editor's own copy of the text calls for.
"""

import asyncio
import random

from lsprotocol import types

from tests.lsp.client import editor

NOUNS = ["User", "Order", "Item", "Page", "Card", "File", "Note", "Lamp"]
VERBS = {"load": "Loads", "save": "Saves", "send": "Sends", "sort": "Sorts"}
NAME, CALL, NOISE = types.Position(1, 7), types.Position(2, 18), types.Position(3, 0)


def text(number, total):
    """Each class calls the first method of the next."""
    noun, callee = NOUNS[number % len(NOUNS)], NOUNS[(number + 1) % total % len(NOUNS)]
    return (
        f"class C{number} {{\n  void load{noun}() {{ g(); }}\n"
        f"  void f()   {{ x.load{callee}(); }} C{(number + 1) % total} x;\n\n}}"
    )


async def soak(client, files, steps, on_round=lambda: None):
    rng = random.Random(0)
    named, called = ["load"] * files, ["load"] * files
    for number in range(files):
        client.open(text(number, files), f"untitled:{number}")
    for step in range(steps):
        number = rng.randrange(files)
        uri, following, verb = f"untitled:{number}", (number + 1) % files, rng.choice(list(VERBS))
        match rng.randrange(7):
            case 0:
                client.edit(NAME, types.Position(1, 11), verb, uri)
                named[number] = verb
            case 1:
                client.edit(types.Position(2, 17), types.Position(2, 21), verb, uri)
                called[number] = verb
            case 2:
                noise = rng.choice(["", "// 🎉 \f", "int n;", "void other() { h(); }"])
                client.edit(NOISE, types.Position(3, 99), noise, uri)
            case 3:
                params = types.HoverParams(types.TextDocumentIdentifier(uri), NAME)
                reply = client.protocol.send_request(types.TEXT_DOCUMENT_HOVER, params, msg_id=step)
                client.cancel_request(types.CancelParams(step))
                (outcome,) = await asyncio.gather(
                    asyncio.wrap_future(reply), return_exceptions=True
                )
                assert getattr(outcome, "code", None) in (
                    None,
                    types.LSPErrorCodes.RequestCancelled,
                )
            case 4:
                assert (await client.hover(NAME, uri)).contents.value.startswith(
                    VERBS[named[number]]
                )
            case 5:
                found = await client.hover(CALL, uri)
                expected = VERBS[called[number]] if called[number] == named[following] else None
                assert (found and found.contents.value.split()[0]) == expected
            case 6:
                action = (await client.actions(NAME, uri))["Generate Javadoc"]
                (change,) = (await client.code_action_resolve_async(action)).edit.document_changes
                assert VERBS[named[number]] in change.edits[0].new_text
        if step % 2000 == 1999:
            on_round()
    assert client.messages == []


async def main():
    async with editor(timeout=None) as client:
        await soak(client, 200, 40_000, lambda: print(client.server_megabytes(), "MB"))
    print("No error and no stale answer")


if __name__ == "__main__":
    asyncio.run(main())
