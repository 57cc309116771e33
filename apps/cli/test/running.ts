import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, vi } from "vitest";

export const BIN = fileURLToPath(new URL("../dist/storyseam.js", import.meta.url));

/** Runs the built CLI in a folder. A string is cut at its spaces. Only `ffmpeg: true` leaves programs on PATH. */
export function storyseam(folder: string, args: string | string[], { input = "", ffmpeg = false } = {}) {
  return spawnSync(process.execPath, [BIN, ...(typeof args === "string" ? args.split(" ") : args)], {
    cwd: folder,
    input,
    encoding: "utf8",
    env: { ...process.env, PATH: ffmpeg ? process.env.PATH : "" },
  });
}

/** The standard output of a call that must succeed. */
export function outputOf(...call: Parameters<typeof storyseam>): string {
  const { status, stdout, stderr } = storyseam(...call);
  expect(status, stderr).toBe(0);
  return stdout;
}

export function expectRefusal(run: ReturnType<typeof storyseam>, status: number, message: RegExp): void {
  expect(run.stderr).toMatch(/^error: .*\n$/);
  expect(run.stderr).toMatch(message);
  expect([run.status, run.stdout]).toEqual([status, ""]);
}

export function ffmpeg(folder: string, args: string): string {
  return execFileSync("ffmpeg", ["-v", "error", ...args.split(" ")], { cwd: folder, encoding: "utf8" });
}

export function ffprobe(folder: string, file: string) {
  const args = ["-v", "error", "-of", "json", "-show_chapters", "-show_format", "-show_streams", file];
  return JSON.parse(execFileSync("ffprobe", args, { cwd: folder, encoding: "utf8" }));
}

/** Starts the built CLI without waiting for it. It is killed when the test ends. */
export function start(folder: string, args: string, env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [BIN, ...args.split(" ")], {
    cwd: folder,
    env: { ...process.env, PATH: "", OPENAI_API_KEY: "", ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const run = { child, stdout: "", stderr: "", status: null };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => (run[stream] += text));
  }
  return Object.assign(run, { ended: once(child, "close").then(([status]) => ({ ...run, status })) });
}

/** Every file and folder under a folder, hidden ones included, with each file's text. */
export function contentsOf(...path: string[]): Record<string, string | null> {
  const names = readdirSync(join(...path), { recursive: true, encoding: "utf8" }).sort();
  const read = (file: string) => (statSync(file).isFile() ? readFileSync(file, "utf8") : null);
  return Object.fromEntries(names.map((name) => [name, read(join(...path, name))]));
}

/** Waits for something that another process is doing. */
export const until = (isSo: () => unknown) => vi.waitUntil(isSo, { timeout: 50_000, interval: 5 });
