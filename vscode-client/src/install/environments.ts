/**
 * The extension's private Python environments. Each install gets a new folder, which is recorded
 * only once it works, so a failed or cancelled one never harms the server in use.
 */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, stat, writeFile } from "node:fs/promises";
import * as path from "node:path";
import { Failure } from "../failure";

const PREFIX = "server-";
const ABANDONED_MILLISECONDS = 24 * 3600_000;

export class Environments {
  constructor(
    private readonly storage: string,
    private readonly wheelFolder: string,
  ) {}

  wheel(): string {
    const name = namesIn(this.wheelFolder).find((one) => /^javagist-.*\.whl$/.test(one));
    if (name) return path.join(this.wheelFolder, name);
    throw new Failure("This build carries no server. Reinstall the .vsix, or set javagist.path.", [
      "Open Settings",
    ]);
  }

  /** Only one made from the wheel that this build carries. */
  installedServer(): string | undefined {
    const { folder, digest } = this.recorded();
    const isCurrent = folder && namesIn(this.wheelFolder).length && digest === this.digest();
    return isCurrent ? programIn(folder, "javagist") : undefined;
  }

  async replace(fill: (folder: string) => Promise<void>): Promise<void> {
    await mkdir(this.storage, { recursive: true });
    const folder = await mkdtemp(path.join(this.storage, PREFIX));
    try {
      await fill(folder);
    } catch (error) {
      await remove(folder);
      throw error;
    }
    const previous = this.recorded().folder;
    await writeFile(this.record, `${path.basename(folder)} ${this.digest()}`);
    // A recent folder that is not on record may be another window's install.
    for (const name of await readdir(this.storage)) {
      const other = path.join(this.storage, name);
      if (!name.startsWith(PREFIX) || other === folder) continue;
      const age = Date.now() - (await stat(other)).mtimeMs;
      if (other === previous || age > ABANDONED_MILLISECONDS) await remove(other);
    }
  }

  private get record(): string {
    return path.join(this.storage, "installed.txt");
  }

  private recorded(): { folder?: string; digest?: string } {
    try {
      const [name, digest] = readFileSync(this.record, "utf8").split(" ");
      return { folder: name && path.join(this.storage, name), digest };
    } catch {
      return {};
    }
  }

  private digest(): string {
    return createHash("sha256").update(readFileSync(this.wheel())).digest("hex");
  }
}

export function programIn(environment: string, name: string): string {
  return process.platform === "win32"
    ? path.join(environment, "Scripts", `${name}.exe`)
    : path.join(environment, "bin", name);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Windows refuses while a server runs from the folder. A later install tries again. */
async function remove(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true }).catch(() => undefined);
}
