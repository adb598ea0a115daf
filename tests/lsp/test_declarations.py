"""Types, fields and incomplete comments, through a real connection."""

import pytest
import pytest_asyncio

from tests.lsp.client import editor
from tests.support import save_files

pytestmark = pytest.mark.asyncio(loop_scope="module")
POOL = """// A pool of the connections that are kept open.
class Pool {
  // The number of idle connections in seconds.
  int idleConnections;
  /** Said. */
  int said;
}
class User { int f(Pool pool) { return pool.idleConnections + pool.said; } }
"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client():
    async with editor() as client:
        yield client


async def chosen(client, text, title, uri="untitled:Sample"):
    """The text after the action, which must be in ASCII, and the resolved action."""
    offered = await client.actions(client.open(text, uri), uri)
    action = await client.code_action_resolve_async(offered[title])
    lines = text.replace("$0", "").split("\n")
    for edit in reversed(action.edit.document_changes[0].edits):
        line, at = edit.range.start.line, edit.range.start.character
        lines[line] = lines[line][:at] + edit.new_text + lines[line][at:]
    return "\n".join(lines), action


@pytest.mark.parametrize(
    ("before", "words", "link"),
    [
        ("Pool {", "connections that are kept open", None),
        ("idleConnections;", "idle connections in seconds", None),
        ("Pool pool", "connections that are kept open", ":2"),
        ("idleConnections +", "idle connections in seconds", ":4"),
    ],
)
async def test_hover_on_a_type_or_a_field(client, before, words, link):
    shown = (await client.hover(client.open(POOL.replace(before, "$0" + before)))).contents.value
    assert words in shown
    assert link in shown if link else "·" not in shown


async def test_no_hover_on_a_documented_field(client):
    assert await client.hover(client.open(POOL.replace("pool.said", "pool.$0said"))) is None


async def test_complete_javadoc(client):
    text = "class A {\n  /** Adds up the weights */\n  long $0total(int[] weights) { go(); }\n}"
    result, action = await chosen(client, text, "Complete Javadoc")
    assert "  /**\n   * Adds up the weights.\n   *\n   * @param weights " in result
    assert "\n   * @return " in result
    assert action.data["comments"] == 1


async def test_the_action_for_a_file_follows_the_standard(client, tmp_path):
    save_files(tmp_path, {"javagist.toml": 'standard = "doclint"'})
    text = "public interface $0A {\n  int SIZE = 1;\n  private void f() {}\n}"
    result, action = await chosen(
        client, text, "Generate Javadoc for file", (tmp_path / "A.java").as_uri()
    )
    assert (result.count("/**"), action.data["comments"]) == (2, 2)
    assert "SIZE = 1;\n  private" in result
