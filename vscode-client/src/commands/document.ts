/** Generate Javadoc for Method and for File: the server's code actions, without the menu. */

import { window, workspace, type TextEditor } from "vscode";
import {
  CodeActionRequest,
  CodeActionResolveRequest,
  CodeActionTriggerKind,
  type CodeAction,
} from "vscode-languageclient/node";
import { Failure } from "../failure";
import { withSpinner } from "../progress";
import type { Server } from "../server";
import { readSettings } from "../settings";

const STATUS_MILLISECONDS = 5000;
const SCOPES = {
  method: {
    titles: ["Generate Javadoc", "Complete Javadoc", "Add summary"],
    otherwise: "Put the cursor on a declaration whose Javadoc is missing or incomplete.",
  },
  file: {
    titles: ["Generate Javadoc for file"],
    otherwise: "Nothing in this file needs Javadoc.",
  },
};

type Scope = keyof typeof SCOPES;

/** The documents with a command under way. A second would start from the same text. */
const busy = new Set<string>();

export async function documentAtCursor(server: Server, scope: Scope): Promise<void> {
  const editor = window.activeTextEditor;
  if (
    editor?.document.languageId !== "java" ||
    !/^(file|untitled)$/.test(editor.document.uri.scheme)
  ) {
    throw new Failure("Open a Java file that you can edit, then try again.", []);
  }
  if (readSettings().switches.codeActions === false) {
    throw new Failure("Turn on javagist.codeActions to use this command.", ["Open Settings"]);
  }
  const key = editor.document.uri.toString();
  if (busy.has(key)) return;
  busy.add(key);
  try {
    const task = () => insert(server, editor, scope);
    if (server.isStarting) await withSpinner("javagist: Waiting for the model to load…", task);
    else if (scope === "file") await withSpinner("javagist: Summarising the file…", task);
    else await task();
  } finally {
    busy.delete(key);
  }
}

async function insert(server: Server, editor: TextEditor, scope: Scope): Promise<void> {
  const { document, selection } = editor;
  const version = document.version;
  const client = await server.client();
  if (server.hasNoModel) {
    const message = "The model did not load. Check javagist.model and javagist.device.";
    throw new Failure(message, ["Open Settings", "Restart"]);
  }
  const cursor = client.code2ProtocolConverter.asPosition(selection.active);
  const offered = await client.sendRequest(CodeActionRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    range: { start: cursor, end: cursor },
    context: { diagnostics: [], triggerKind: CodeActionTriggerKind.Invoked },
  });
  const { titles, otherwise } = SCOPES[scope];
  const [action] = titles.flatMap(
    (title) => offered?.filter((one): one is CodeAction => one.title === title) ?? [],
  );
  if (!action) {
    void window.showInformationMessage(`javagist: ${otherwise}`);
    return;
  }
  if (action.disabled) {
    void window.showWarningMessage(`javagist: Nothing was written: ${action.disabled.reason}.`);
    return;
  }
  const changed = new Failure("The file changed meanwhile. Run the command again.", []);
  const resolved = await client
    .sendRequest(CodeActionResolveRequest.type, action)
    .catch((error: unknown) => {
      throw document.version === version ? error : changed;
    });
  if (!resolved.edit) return; // The server has said why.
  const converted = await client.protocol2CodeConverter.asWorkspaceEdit(resolved.edit);
  if (document.version !== version) throw changed;
  if (!(await workspace.applyEdit(converted))) {
    if (document.version !== version) throw changed;
    throw new Failure("The edit was refused. Make the file writable, then try again.", []);
  }
  const { comments: count } = resolved.data as { comments: number };
  const wrote = `javagist: Wrote ${count} comment${count === 1 ? "" : "s"}.`;
  if (scope === "file") void window.showInformationMessage(wrote);
  else window.setStatusBarMessage(wrote, STATUS_MILLISECONDS);
}
