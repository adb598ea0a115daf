/** Shows a diff in a read-only editor. */

import { basename } from "node:path";
import { Disposable, TabInputText, Uri, window, workspace } from "vscode";

/** Keeps the first file's name clear of the question that floats above the editor. */
const HEADING = "# Nothing has been written yet.\n\n\n";

let previews = 0;

/** Disposing of the result closes the editor. */
export async function showPreview(folder: string, diff: string): Promise<Disposable> {
  // VS Code keeps a document's content by its URI, so each preview needs its own.
  const scheme = `javagist-preview-${++previews}`;
  const provider = workspace.registerTextDocumentContentProvider(scheme, {
    provideTextDocumentContent: () => HEADING + diff,
  });
  await window.showTextDocument(Uri.from({ scheme, path: `/${basename(folder)}.diff` }));
  return new Disposable(() => {
    const tabs = window.tabGroups.all
      .flatMap((group) => group.tabs)
      .filter(({ input }) => input instanceof TabInputText && input.uri.scheme === scheme);
    void window.tabGroups.close(tabs);
    provider.dispose();
  });
}
