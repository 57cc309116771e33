import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";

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
