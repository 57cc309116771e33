import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ANALYSIS_RATE } from "@storyseam/audio";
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

/** A call of Praat, with a script from `peers/`. */
export function praat(script: string, audio: string): Call {
  return ["praat", "--no-pref-files", "--run", peerScript(script), audio];
}

/** What storyseam's start is measured against. */
export const BARE_NODE: Call = [process.execPath, "-e", "0"];

/** A call of Python. The case is skipped if `module` cannot be imported. */
export function python(module: string, ...args: string[]): Call {
  if (spawnSync(PYTHON, ["-c", `import ${module}`]).status !== 0) {
    throw new Skipped(`${PYTHON} cannot import ${module}; set PYTHON to one that can`);
  }
  return [PYTHON, ...args];
}

/**
 * Runs a call to its end, with an empty cache, as for a recording that storyseam has never seen.
 * The case is skipped if the program is missing, and fails if the program does.
 */
export function execute(
  [program, ...args]: Call,
  env: NodeJS.ProcessEnv = {},
): { stdout: string; stderr: string } {
  const cache = mkdtempSync(join(tmpdir(), "storyseam-cache-"));
  const run = spawnSync(program, args, {
    env: { ...process.env, STORYSEAM_CACHE: cache, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  rmSync(cache, { recursive: true });
  if (run.error && "code" in run.error && run.error.code === "ENOENT") {
    throw new Skipped(`${program} is not installed`);
  }
  if (run.status !== 0) throw new Error(`${[program, ...args].join(" ")}: ${run.error ?? run.stderr.trim()}`);
  return run;
}

/** A call of ffmpeg that only decodes, and resamples to the rate at which storyseam works. */
export function decoding(audio: string): Call {
  return ["ffmpeg", "-v", "error", "-i", audio, "-ac", "1", "-ar", `${ANALYSIS_RATE}`, "-f", "null", "-"];
}
