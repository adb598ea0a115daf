/** `javagist write --plan` and `javagist apply`: arguments, and the meaning of what they print. */

import { Failure } from "./failure";
import { lastLine, type Finished } from "./process";

const STALE = 1;

export interface Outcome {
  /** Such as "Would write 3 comments in 2 files. Skipped 1 override." */
  counts: string;
  hasFailures: boolean;
}

interface Models {
  model: string | undefined;
  device: string;
  writer?: string;
  writerModel?: string;
}

export function planArguments(
  folder: string,
  plan: string,
  { model, device, writer, writerModel = "" }: Models,
): string[] {
  const options = [`--device=${device}`, ...(model ? [`--model=${model}`] : [])];
  if (writer) options.push(`--writer=${writer}`, `--writer-model=${writerModel}`);
  return ["write", folder, `--plan=${plan}`, ...options];
}

/** The counts are on standard error, since standard output is the diff. */
export function planOutcome({ status, stderr }: Finished): Outcome {
  const counts = stderr.match(/^(Would write|Skipped|Left) .*/gm);
  if (counts) return { counts: counts.join(" "), hasFailures: status !== 0 };
  throw failure(stderr);
}

/** Undefined if a file has changed since the plan was made, so that nothing was written. */
export function applyOutcome({ status, stdout, stderr }: Finished): Outcome | undefined {
  if (status === 0) return { counts: stdout.trim(), hasFailures: false };
  if (status === STALE && lastLine(stderr).startsWith("javagist: ")) return undefined;
  throw failure(stderr);
}

function failure(stderr: string): Failure {
  const cause = lastLine(stderr).replace(/^javagist: /, "") || "the command ended early";
  return new Failure(`${cause}. See the log, then try again.`, ["Show Log", "Open Settings"]);
}
