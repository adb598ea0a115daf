import assert from "node:assert/strict";
import { test } from "node:test";
import { Crashes } from "../../src/crashes";
import { run } from "../../src/process";

test("arguments reach a program as they are", async () => {
  assert.equal((await run("/bin/echo", ["a b; $HOME é"])).stdout, "a b; $HOME é\n");
});

test("output is passed on in whole lines", async () => {
  const lines: string[] = [];
  await run("/bin/sh", ["-c", "printf a; sleep 0.05; echo b; printf c"], undefined, (line) =>
    lines.push(line),
  );
  assert.deepEqual(lines, ["ab", "c"]);
});

test("a cancelled or missing program rejects", async () => {
  await assert.rejects(run("/bin/sleep", ["60"], AbortSignal.timeout(10)), { name: "AbortError" });
  await assert.rejects(run("/no/such/program", []), { code: "ENOENT" });
});

test("a fourth crash in three minutes ends the restarts", () => {
  const crashes = new Crashes();
  const allowed = [0, 1, 2, 3, 300].map((seconds) => crashes.allowsRestart(seconds * 1000));
  assert.deepEqual(allowed, [true, true, true, false, true]);
});
