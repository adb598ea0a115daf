// Stands in for the Java extension: it serves a jdt: document, and has a hover of its own there.
const { commands, Hover, languages, Uri, window, workspace } = require("vscode");

const SOURCE = `class Shelf {
  void removeAllItems() {
    items.clear();
  }
}
`;

exports.activate = () => {
  workspace.registerTextDocumentContentProvider("jdt", {
    provideTextDocumentContent: () => SOURCE,
  });
  languages.registerHoverProvider(
    { scheme: "jdt" },
    { provideHover: () => new Hover("From the Java extension") },
  );
  commands.registerCommand("library.open", async () => {
    const document = await workspace.openTextDocument(
      Uri.parse("jdt://contents/shop.jar/shop/Shelf.class?=shop"),
    );
    await window.showTextDocument(await languages.setTextDocumentLanguage(document, "java"));
  });
};
