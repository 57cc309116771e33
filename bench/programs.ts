import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Skipped } from "./bench.ts";

/** A program and its arguments. */
export type Call = string[];

/** Debian's Python, which sees Debian's `python3-*` packages, unless `PYTHON` names another. */
const PYTHON = process.env.PYTHON ?? "/usr/bin/python3";

/** The path of a script in `peers/`. */
export function peerScript(name: string): string {
  return fileURLToPath(new URL(`peers/${name}`, import.meta.url));
}

/** A call of the built CLI. */
export function storyseam(...args: string[]): Call {
  return [
    process.execPath,
    fileURLToPath(new URL("../apps/cli/dist/storyseam.js", import.meta.url)),
    ...args,
  ];
}

/** A call of Python. The case is skipped if `module` cannot be imported. */
export function python(module: string, ...args: string[]): Call {
  if (spawnSync(PYTHON, ["-c", `import ${module}`]).status !== 0) {
    throw new Skipped(`${PYTHON} cannot import ${module}; set PYTHON to one that can`);
  }
  return [PYTHON, ...args];
}

/** Runs a call to its end. The case is skipped if the program is missing, and fails if the program does. */
export function execute(
  [program, ...args]: Call,
  env: NodeJS.ProcessEnv = {},
): { stdout: string; stderr: string } {
  const run = spawnSync(program, args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (run.error && "code" in run.error && run.error.code === "ENOENT") {
    throw new Skipped(`${program} is not installed`);
  }
  if (run.status !== 0) throw new Error(`${[program, ...args].join(" ")}: ${run.error ?? run.stderr.trim()}`);
  return run;
}
