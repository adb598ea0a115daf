import assert from "node:assert/strict";
import { test } from "node:test";
import { writeArguments, writeOutcome } from "../../src/write";

test("the preview and the write use the same model and device", () => {
  const settings = { model: "/a model", device: "cpu" };
  const expected = ["write", "/src", "--device=cpu", "--model=/a model"];
  assert.deepEqual(writeArguments("/src", settings, false), expected);
  assert.deepEqual(writeArguments("/src", settings, true), [...expected, "--diff"]);
});

test("some files failing is an outcome", () => {
  const stderr = "javagist: A.java: bad\r\nWould write 1 comment in 1 file.\r\nSkipped 2.\r\n";
  assert.deepEqual(writeOutcome({ status: 2, stdout: "--- a", stderr }, true), {
    counts: "Would write 1 comment in 1 file. Skipped 2.",
    hasFailures: true,
  });
});

test("no counts at all is a failure that names its cause", () => {
  const finished = { status: 2, stdout: "", stderr: "javagist: the model is missing\n" };
  assert.throws(() => writeOutcome(finished, false), { message: /^the model is missing\. See/ });
});
