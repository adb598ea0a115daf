/** Paths as the user writes them, and as the system finds them. */

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

const FOLDER = "${workspaceFolder}";

/**
 * The absolute path that a setting stands for. One that depends on the workspace counts as unset
 * without a trusted folder, even in the user's own settings: the workspace would supply the file.
 */
export function settingPath(value: string, trustedFolder: string | undefined): string | undefined {
  const text = value.trim().replace(/^~(?=$|[/\\])/, () => homedir());
  if (!text) return undefined;
  if (path.isAbsolute(text) && !text.includes(FOLDER)) return path.normalize(text);
  return trustedFolder && path.resolve(trustedFolder, text.split(FOLDER).join(trustedFolder));
}

/** As `settingPath`, but a bare name stays a name, for `findProgram` to look up. */
export function settingProgram(value: string, trustedFolder: string | undefined) {
  return /^\w[\w.-]*$/.test(value.trim()) ? value.trim() : settingPath(value, trustedFolder);
}

/** Relative entries of PATH are passed over, since they could lead into the workspace. */
export function findProgram(name: string, searchPath = process.env.PATH ?? ""): string | undefined {
  const folders = searchPath.split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const files = path.isAbsolute(name) ? [name] : folders.map((folder) => path.join(folder, name));
  const needsSuffix = process.platform === "win32" && !/\.exe$/i.test(name);
  return files.map((file) => (needsSuffix ? `${file}.exe` : file)).find(isExecutable);
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
