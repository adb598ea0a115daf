/** Runs programs, never through a shell. */

import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { homedir } from "node:os";
import { createInterface } from "node:readline";

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Outside the workspace, whose files could otherwise steer pip, uv or a version manager. */
export function launch(
  file: string,
  args: readonly string[],
  signal?: AbortSignal,
): ChildProcessWithoutNullStreams {
  const env = { ...process.env, PYTHONIOENCODING: "utf-8" };
  return spawn(file, args, { cwd: homedir(), env, signal, windowsHide: true });
}

/** Settles only once the program has ended, so that its files can be removed. */
export function run(
  file: string,
  args: readonly string[],
  signal?: AbortSignal,
  onLine?: (line: string) => void,
): Promise<Finished> {
  return new Promise((resolve, reject) => {
    const child = launch(file, args, signal);
    const output = { stdout: "", stderr: "" };
    let failure: Error | undefined;
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text: string) => {
        output[stream] += text;
      });
      if (onLine) createInterface(child[stream]).on("line", onLine);
    }
    child.stdin.end();
    child.on("error", (error) => (failure = error));
    child.on("close", (status) => {
      if (failure) reject(failure);
      else resolve({ status, ...output });
    });
  });
}

export function lastLine(text: string): string {
  return (
    text
      .trim()
      .split(/[\r\n]+/)
      .at(-1)
      ?.trim() ?? ""
  );
}
