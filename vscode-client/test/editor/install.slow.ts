/**
 * The one-click install from nothing. It downloads PyTorch, so CI leaves it out.
 * TORCH_INDEX names a mirror of the CPU builds, and UV a uv to use instead of pip.
 */

import assert from "node:assert/strict";
import * as path from "node:path";
import { test } from "node:test";
import { temporaryFolder, writeFile } from "../support";
import { required } from "./code-server";
import { INVENTORY, openEditor } from "./editor";

test("the one-click install", async (context) => {
  const folder = temporaryFolder();
  writeFile(path.join(folder, "Inventory.java"), INVENTORY);
  const { TORCH_INDEX, UV } = process.env;
  const searchPath = [required("python3"), ...(UV ? [UV] : [])].map((file) => path.dirname(file));
  const settings = { "javagist.device": "cpu", "javagist.torchIndex": TORCH_INDEX };
  const editor = await openEditor(context, { folder, searchPath, settings });

  await editor.step("can be cancelled", async () => {
    await editor.open("Inventory.java");
    await editor.click(".notification-toast .monaco-button", "Install");
    await editor.status("installing");
    await editor.click(".notification-toast .monaco-button", "Cancel");
    await editor.status("stopped");
  });

  await editor.step("ends in a working server", async () => {
    await editor.click(".statusbar-item", "javagist: stopped");
    await editor.click(".notification-toast .monaco-button", "Install");
    await editor.notification(/\(\d of \d\)/);
    await editor.screenshot("installing");
    const installing = editor.page.locator(".statusbar-item", { hasText: "javagist: installing" });
    await installing.waitFor({ state: "detached", timeout: 900_000 });
    await editor.status("cpu");
    assert.match(await editor.hover("findProductByName"), /^Finds /);
    await editor.command("javagist: Show Log");
    await editor.see(".view-line", /extension's\senvironment/);
    await editor.screenshot("installed");
  });
});
