import asyncio

from lsprotocol import types
from markdown_it import MarkdownIt

from tests.lsp.client import URI, editor

SECRET = "For security, never log the password [x](http://a.example) <img src=x> www.a.example"
BODY = f"""{{
    // {SECRET}
    go(); /* This is not thread-safe. */
    go(); /* FIXME: this might leak the connection. */
    go(); /* Go on to the next. */
  }}"""


async def shown(client, text):
    hover = await client.hover(client.open(text))
    return hover and hover.contents.value


async def test_hover_quotes_two_requirements():
    async with editor(initialization_options={"hoverOutline": False}) as client:
        text = await shown(client, f"class A {{ void $0openVault() {BODY} }}")
        assert text.startswith("Opens")
        assert text.count("“") == 2
        assert "**Reliability weakness:** “FIXME" in text
        assert "next" not in text

        for code in ("void $0f() {} void g() { f(); }", "void f() {} void g() { $0f(); }"):
            text = await shown(client, f"class A {{ /** Opens. {SECRET} */ {code} }}")
            quoted, footer = MarkdownIt().parse(text)[1::3]
            assert {token.type for token in quoted.children} == {
                "text",
                "strong_open",
                "strong_close",
            }
            assert "".join(token.content for token in quoted.children) == f"Security: “{SECRET}”"
            assert "www." not in text
            assert footer.content.startswith("*Quoted from its comments")

        assert await shown(client, "class A { /** Opens it. */ void $0f() {} }") is None
        client.configure(hoverConcerns=False)
        assert "“" not in await shown(client, f"class A {{ void $0openVault() {BODY} }}")


async def test_hints_are_off_until_asked_for_and_then_follow_the_text():
    async with editor() as client:
        published = asyncio.Queue()
        client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: published.put_nowait(params.diagnostics)
        )
        await shown(client, "class A {\n  // This is not thread-safe.\n  void $0f() {} }")
        assert published.empty()

        client.configure(concernHints=True)
        (hint,) = await published.get()
        assert (hint.severity, hint.code) == (types.DiagnosticSeverity.Hint, "reliability")
        assert hint.range == types.Range(types.Position(1, 5), types.Position(1, 29))
        client.edit(types.Position(0, 0), types.Position(0, 0), "\n")
        assert [hint.range.start.line for hint in await published.get()] == [2]
        client.configure(concernHints=False)
        assert not await published.get()
        client.configure(concernHints=True)
        assert await published.get()
        client.close(URI)
        assert not await published.get()
