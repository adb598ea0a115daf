/** Generate Javadoc for Method and for File: the server's code actions, without the menu. */

import { window, workspace } from "vscode";
import {
  CodeActionRequest,
  CodeActionResolveRequest,
  CodeActionTriggerKind,
  type CodeAction,
} from "vscode-languageclient/node";
import { Failure } from "../failure";
import type { Server } from "../server";
import { readSettings } from "../settings";

const SCOPES = {
  method: {
    titles: ["Generate Javadoc", "Add summary"],
    otherwise: "Put the cursor in a method that has no summary yet.",
  },
  file: {
    titles: ["Generate Javadoc for file"],
    otherwise: "No method in this file needs Javadoc.",
  },
};

export async function documentAtCursor(server: Server, scope: keyof typeof SCOPES): Promise<void> {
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
  const client = await server.client();
  if (server.hasNoModel) {
    const message = "The model did not load. Check javagist.model and javagist.device.";
    throw new Failure(message, ["Open Settings", "Restart"]);
  }
  const { document, selection } = editor;
  const version = document.version;
  const cursor = client.code2ProtocolConverter.asPosition(selection.active);
  const offered = await client.sendRequest(CodeActionRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    range: { start: cursor, end: cursor },
    context: { diagnostics: [], triggerKind: CodeActionTriggerKind.Invoked },
  });
  const { titles, otherwise } = SCOPES[scope];
  const action = offered?.find((one): one is CodeAction => titles.includes(one.title));
  if (!action) {
    void window.showInformationMessage(`javagist: ${otherwise}`);
    return;
  }
  const changed = new Failure("The file changed meanwhile. Run the command again.", []);
  const { edit } = await client
    .sendRequest(CodeActionResolveRequest.type, action)
    .catch((error: unknown) => {
      throw document.version === version ? error : changed;
    });
  if (!edit) return; // The server has said why.
  const converted = await client.protocol2CodeConverter.asWorkspaceEdit(edit);
  if (document.version !== version) throw changed;
  if (!(await workspace.applyEdit(converted))) {
    throw new Failure("The edit was refused. Make the file writable, then try again.", []);
  }
}
