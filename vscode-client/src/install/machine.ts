/** What this machine offers an install. */

import { Failure } from "../failure";
import { findProgram } from "../paths";
import { run } from "../process";
import type { Tools } from "./plan";

const PYTHONS = ["python3", "python3.14", "python3.13", "python3.12", "python3.11", "python", "py"];
const IS_RECENT = "import sys; sys.exit(sys.version_info < (3, 11))";
const PROBE_MILLISECONDS = 20_000;

export async function findTools(chosenPython: string | undefined): Promise<Tools> {
  const uv = findProgram("uv");
  for (const name of chosenPython ? [chosenPython] : PYTHONS) {
    const python = findProgram(name);
    if (python && (await succeeds(python, ["-c", IS_RECENT]))) return { uv, python };
  }
  if (uv && !chosenPython) return { uv, python: undefined };
  const problem = chosenPython
    ? `${chosenPython} is not Python 3.11 or newer. Correct or clear javagist.python`
    : "Found neither Python 3.11 or newer nor uv. Install one of them or set javagist.python";
  throw new Failure(`${problem}, then install again.`, ["Open Settings", "Install"]);
}

export async function hasNvidiaGpu(): Promise<boolean> {
  const program = findProgram("nvidia-smi");
  return program !== undefined && succeeds(program, ["--list-gpus"]);
}

async function succeeds(file: string, args: string[]): Promise<boolean> {
  const finished = await run(file, args, AbortSignal.timeout(PROBE_MILLISECONDS)).catch(() => null);
  return finished?.status === 0;
}
