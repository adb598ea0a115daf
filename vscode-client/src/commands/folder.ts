/** Generate Javadoc for Folder: shows the diff, and writes it once the user agrees. */

import { RelativePattern, window, workspace, type LogOutputChannel, type Uri } from "vscode";
import { Failure } from "../failure";
import { isInside } from "../paths";
import { run } from "../process";
import { withProgress } from "../progress";
import type { Server } from "../server";
import { readSettings } from "../settings";
import { writeArguments, writeOutcome, type Outcome } from "../write";
import { showPreview } from "./preview";

export async function documentFolder(server: Server, log: LogOutputChannel, given?: Uri) {
  const { file } = server.executable();
  const uri = given ?? (await chooseFolder());
  if (!uri) return;
  const folder = uri.fsPath;
  const settings = readSettings();

  const write = (isPreview: boolean) =>
    withProgress(`javagist: ${isPreview ? "Summarising" : "Writing"} ${folder}`, async (signal) => {
      const finished = await run(file, writeArguments(folder, settings, isPreview), signal);
      if (finished.stderr) log.info(finished.stderr.trimEnd());
      return { ...writeOutcome(finished, isPreview), diff: finished.stdout };
    });

  const watcher = workspace.createFileSystemWatcher(new RelativePattern(uri, "**/*.java"));
  let changes = 0;
  watcher.onDidChange(() => changes++);
  watcher.onDidCreate(() => changes++);
  try {
    // Only what was shown is written: after any change the diff is made and compared again.
    let agreed: string | undefined;
    while (await saveFilesIn(folder)) {
      const changesBefore = changes;
      const preview = await write(true);
      if (!preview.diff) {
        tell(preview, log);
        return;
      }
      if (preview.diff !== agreed && !(await confirm(folder, preview))) return;
      agreed = preview.diff;
      if (changes === changesBefore && unsavedIn(folder).length === 0) {
        tell(await write(false), log);
        return;
      }
    }
  } finally {
    watcher.dispose();
  }
}

async function chooseFolder(): Promise<Uri | undefined> {
  const chosen = await window.showOpenDialog({
    title: "Generate Javadoc for Folder",
    openLabel: "Preview",
    canSelectFiles: false,
    canSelectFolders: true,
    defaultUri: workspace.workspaceFolders?.[0]?.uri,
  });
  return chosen?.[0];
}

function unsavedIn(folder: string) {
  return workspace.textDocuments.filter(
    ({ isDirty, uri }) =>
      isDirty &&
      uri.scheme === "file" &&
      uri.path.endsWith(".java") &&
      isInside(folder, uri.fsPath),
  );
}

/** The command line sees only the disk. False if the user declines. */
async function saveFilesIn(folder: string): Promise<boolean> {
  const unsaved = unsavedIn(folder);
  if (unsaved.length === 0) return true;
  const detail = unsaved.map(({ uri }) => workspace.asRelativePath(uri)).join("\n");
  const question = "Save these files before generating Javadoc?";
  if (!(await window.showWarningMessage(question, { modal: true, detail }, "Save"))) return false;
  for (const document of unsaved) {
    if (!(await document.save()) && document.isDirty) {
      throw new Failure(
        `${document.fileName} was not saved. Save or revert it, then try again.`,
        [],
      );
    }
  }
  return true;
}

async function confirm(folder: string, preview: Outcome & { diff: string }): Promise<boolean> {
  const editor = await showPreview(folder, preview.diff);
  // Unlike a notification this stays up, and unlike a dialog it lets the diff be read.
  // It takes the focus, so Cancel comes first, for a stray Enter.
  const options = { title: describe(preview), ignoreFocusOut: true };
  const answer = await window.showQuickPick(["Cancel", "Write"], options);
  editor.dispose();
  return answer === "Write";
}

function tell(outcome: Outcome, log: LogOutputChannel): void {
  if (!outcome.hasFailures) {
    void window.showInformationMessage(describe(outcome));
    return;
  }
  void window.showWarningMessage(describe(outcome), "Show Log").then((chosen) => {
    if (chosen) log.show();
  });
}

function describe({ counts, hasFailures }: Outcome): string {
  return `javagist: ${counts}${hasFailures ? " Some files failed; the log says why." : ""}`;
}
