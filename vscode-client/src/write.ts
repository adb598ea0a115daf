/** `javagist write`: its arguments, and the meaning of what it prints. */

import { Failure } from "./failure";
import { lastLine, type Finished } from "./process";

export interface Outcome {
  /** Such as "Would write 3 comments in 2 files. Skipped 1 override." */
  counts: string;
  hasFailures: boolean;
}

export function writeArguments(
  folder: string,
  { model, device }: { model: string | undefined; device: string },
  isPreview: boolean,
): string[] {
  const options = [`--device=${device}`, ...(model ? [`--model=${model}`] : [])];
  return ["write", folder, ...options, ...(isPreview ? ["--diff"] : [])];
}

/** The counts go to standard error in a preview, whose standard output is the diff. */
export function writeOutcome({ status, stdout, stderr }: Finished, isPreview: boolean): Outcome {
  const counts = (isPreview ? stderr : stdout).match(/^(Would write|Wrote|Skipped) .*/gm);
  if (counts) return { counts: counts.join(" "), hasFailures: status !== 0 };
  const cause = lastLine(stderr).replace(/^javagist: /, "") || "the command ended early";
  throw new Failure(`${cause}. See the log, then try again.`, ["Show Log", "Open Settings"]);
}
