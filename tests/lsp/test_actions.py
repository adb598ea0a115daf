import pytest
import pytest_asyncio
from lsprotocol import types

from tests.lsp.client import URI, editor
from tests.support import save_files

pytestmark = pytest.mark.asyncio(loop_scope="module")
INVOKED = {"trigger_kind": types.CodeActionTriggerKind.Invoked}
AUTOMATIC = {"trigger_kind": types.CodeActionTriggerKind.Automatic}
FOR_FILE = "Generate Javadoc for file"
PLAIN = "class A {\n  void $0f() {}\n  void g() {}\n}"
CONFLICT = "class A {\n  void $0f() {}\n<<<<<<< HEAD\n=======\n>>>>>>> other\n}"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client():
    """It has no `codeAction/resolve`."""
    capabilities = {
        "workspace": {"applyEdit": True},
        "textDocument": {"codeAction": {"disabledSupport": True}},
    }
    async with editor(capabilities=capabilities) as client:
        yield client


@pytest.mark.parametrize(
    ("text", "settings", "title", "reason"),
    [
        (CONFLICT, "", "Generate Javadoc", "this file has a conflict marker on line 3"),
        (CONFLICT, "", FOR_FILE, "conflict marker"),
        (PLAIN.replace("void $0", "@A /** B. */ void $0"), "", "Generate Javadoc", "misplaced"),
        (PLAIN, "tag = true", FOR_FILE, "javagist.toml: unknown setting 'tag'"),
        ("// DO NOT EDIT\n" + PLAIN, "", FOR_FILE, "this file is generated"),
        (PLAIN.replace("{", "{ /**", 1), "", "Generate Javadoc", "does not parse"),
        (PLAIN.replace("{", "{ /**", 1), "", FOR_FILE, "does not parse"),
    ],
)
async def test_a_refusal_has_its_reason(client, tmp_path, text, settings, title, reason):
    save_files(tmp_path, {"javagist.toml": settings})
    uri = (tmp_path / "A.java").as_uri()
    at = client.open(text, uri)
    action = (await client.actions(at, uri, **INVOKED))[title]
    assert reason in action.disabled.reason
    assert (action.edit, action.command) == (None, None)
    assert title not in await client.actions(at, uri, **AUTOMATIC)


async def test_a_client_that_shows_no_reasons_is_told(client):
    assert await client.actions(client.open(CONFLICT)) == {}
    assert "conflict marker" in client.messages[-1]


async def test_an_unclosed_comment_below_takes_no_action_away(client):
    actions = await client.actions(client.open(PLAIN.replace("  void g", "  /**\n  void g")))
    assert actions["Generate Javadoc"].edit.changes[URI][0].range.start.line == 1
    assert FOR_FILE in actions


async def test_the_file_is_worked_on_only_once_its_action_is_chosen(client, tmp_path):
    edits = []

    @client.feature(types.WORKSPACE_APPLY_EDIT)
    def apply_edit(params):
        edits.append(params.edit)
        return types.ApplyWorkspaceEditResult(True)

    save_files(
        tmp_path, {"javagist.toml": "min-confidence = 0", "B.java": "class B { void g() {} }"}
    )
    uri = (tmp_path / "A.java").as_uri()
    at = client.open(PLAIN.replace("A", "A extends B"), uri)
    action = (await client.actions(at, uri, **AUTOMATIC))[FOR_FILE]
    params = types.ExecuteCommandParams(action.command, action.arguments)
    await client.workspace_execute_command_async(params)
    assert [edit.range.start.line for edit in edits[0].changes[uri]] == [1]
