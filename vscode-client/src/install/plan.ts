/** The commands of an install. The server comes from the wheel's path, never from an index. */

import { programIn } from "./environments";

/** uv can fetch a Python of its own. */
export type Tools = { uv: string | undefined; python: string } | { uv: string; python: undefined };

export interface Request {
  tools: Tools;
  folder: string;
  wheel: string;
  platform: NodeJS.Platform;
  usesGpu: boolean;
  torchIndex: string;
}

export interface Step {
  title: string;
  command: [string, ...string[]];
  /** What to do if it fails. */
  advice: string;
}

export function installSteps(request: Request): Step[] {
  const { tools, folder, torchIndex } = request;
  const python = programIn(folder, "python");
  const install: Step["command"] = tools.uv
    ? [tools.uv, "pip", "install", "--python", python]
    : [python, "-m", "pip", "install", "--no-input", "--disable-pip-version-check"];
  const cpuTorch: Step = {
    title: "Downloading PyTorch for the CPU",
    // Its dependencies come with the next step, from the usual index.
    command: [...install, "--no-deps", "--index-url", torchIndex, "torch"],
    advice:
      "Check the network, or set javagist.torchIndex to a mirror, " +
      "or clear it to take the default build of several GB",
  };
  // Only on Linux does the default build bring CUDA with it.
  const wantsCpuTorch = request.platform === "linux" && !request.usesGpu && torchIndex !== "";
  return [
    {
      title: "Creating an environment",
      command: creation(tools, folder),
      advice: "Install Python's venv module (python3-venv on Debian) or set javagist.python",
    },
    ...(wantsCpuTorch ? [cpuTorch] : []),
    {
      title: "Installing the server",
      command: [...install, request.wheel],
      advice: "Check the network and the free disk space",
    },
    {
      title: "Checking the server",
      command: [programIn(folder, "javagist"), "--version"],
      advice: "Set javagist.python to another Python",
    },
  ];
}

function creation({ uv, python }: Tools, folder: string): Step["command"] {
  if (python === undefined) return [uv, "venv", "--no-project", "--python", ">=3.11", folder];
  return uv
    ? [uv, "venv", "--no-project", "--python", python, folder]
    : [python, "-m", "venv", folder];
}
