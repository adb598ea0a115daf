import assert from "node:assert/strict";
import { homedir } from "node:os";
import * as path from "node:path";
import { test } from "node:test";
import { findExecutable } from "../../src/executable";
import { findProgram, isInside, settingPath, settingProgram } from "../../src/paths";
import { temporaryFolder, writeFile, writeScript } from "../support";

test("a setting takes ~, the workspace folder and relative paths", () => {
  assert.equal(settingPath(" ", "/ws"), undefined);
  assert.equal(settingPath("~/model", undefined), path.join(homedir(), "model"));
  assert.equal(settingPath("${workspaceFolder}/model", "/a$&b"), "/a$&b/model");
  assert.equal(settingPath("model", "/ws"), "/ws/model");
  assert.equal(settingProgram("python3.12", "/ws"), "python3.12");
  assert.equal(settingProgram(".venv/bin/javagist", "/ws"), "/ws/.venv/bin/javagist");
});

test("without a trusted folder no setting leads into the workspace", () => {
  for (const value of ["${workspaceFolder}/x", "/${workspaceFolder}/x", "./x", "bin/x"]) {
    assert.equal(settingProgram(value, undefined), undefined, value);
  }
  assert.equal(settingPath("model", undefined), undefined);
});

test("PATH yields only executable files in absolute folders", () => {
  const folder = temporaryFolder();
  const program = writeScript(path.join(folder, "tool"));
  writeFile(path.join(folder, "text"), "");
  assert.equal(findProgram("tool", folder), program);
  assert.equal(findProgram("tool", path.relative(".", folder)), undefined);
  assert.equal(findProgram("text", folder), undefined);
  assert.equal(findProgram(folder), undefined);
});

test("the server is the setting, then the extension's own, then the one on PATH", () => {
  const create = () => writeScript(path.join(temporaryFolder(), "javagist"));
  const [chosen, own, onPath] = [create(), create(), create()];
  const search = path.dirname(onPath);
  assert.equal(findExecutable(chosen, own, search).file, chosen);
  assert.equal(findExecutable(undefined, own, search).file, own);
  assert.equal(findExecutable(undefined, `${own}-gone`, search).file, onPath);
  assert.throws(() => findExecutable(`${chosen}-gone`, own, search), /Correct or clear/);
  assert.throws(() => findExecutable(undefined, undefined, ""), {
    remedies: ["Install", "Open Settings"],
  });
});

test("a sibling with the same prefix is not inside a folder", () => {
  assert.ok(isInside("/ws/src", "/ws/src/..a/A.java"));
  assert.ok(!isInside("/ws/src", "/ws/src2/A.java"));
});
