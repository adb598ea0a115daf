// Builds the server's wheel into wheel/, for the .vsix to carry.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import process from "node:process";

const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
const build = ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "wheel", ".."];

rmSync("wheel", { recursive: true, force: true });
if (spawnSync(python, build, { stdio: "inherit" }).status !== 0) {
  process.stderr.write(`${python} built no wheel. Set PYTHON to Python 3.11 or newer, with pip.\n`);
  process.exit(1);
}
