import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../apps/cli/dist/storyseam.js", import.meta.url));

/** A running `storyseam serve`. */
export interface Served {
  address: string;
  /** All that it has written to standard error. */
  errors: () => string;
  stop: (signal?: NodeJS.Signals) => Promise<void>;
}

/** Starts the built CLI on a folder, on a free port unless the flags name one. */
export async function serve(
  folder: string,
  flags: string[] = [],
  env: NodeJS.ProcessEnv = {},
): Promise<Served> {
  const child = spawn(process.execPath, [BIN, "serve", folder, "--port", "0", ...flags], {
    env: { ...process.env, ...env },
  });
  let errors = "";
  child.stderr.on("data", (text) => {
    errors += text;
  });
  const closed = once(child, "close");
  const [address] = await Promise.race([once(child.stdout, "data"), closed.then(() => [])]);
  if (!address) throw new Error(errors);
  const stop = async (signal?: NodeJS.Signals) => {
    child.kill(signal);
    await closed;
  };
  return { address: String(address).trim(), errors: () => errors, stop };
}
