import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { scratchFolder } from "../../../testing/folders.ts";
import { serve } from "../../../testing/serving.ts";
import "./running.ts";

/** Analysis takes its time on a busy machine. */
export const PATIENCE = { timeout: 45_000 };

/** Serves a folder until the test ends. */
export async function served(folder: string, flags: string[] = [], env = {}) {
  // A server that is killed cannot clear up after itself.
  const server = await serve(folder, flags, { TMPDIR: scratchFolder(), ...env });
  onTestFinished(() => server.stop());
  const api = (route: string, init?: RequestInit) => fetch(`${server.address}api/${route}`, init);
  const json = async (route: string, init?: RequestInit) => (await api(route, init)).json();
  const analysed = async () => {
    await expect
      .poll(async () => JSON.stringify(await json("library")), PATIENCE)
      .not.toMatch(/"(waiting|working)"/);
    return json("library");
  };
  return { ...server, api, json, analysed };
}

export function editsIn(folder: string, stem = "news") {
  return JSON.parse(readFileSync(join(folder, `${stem}.edits.json`), "utf8"));
}
