import { execFile } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { inject } from "vitest";
import { scratchFolder } from "../../testing/folders.ts";
import { ROOT } from "../workspace.js";

export const PACKED = inject("packed");
export const LIBRARIES = PACKED.filter(({ manifest }) => manifest.exports);

/** The environment of a user's shell: pnpm's NODE_PATH and PATH would lend the checkout's packages. */
export const USER_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => name !== "NODE_PATH")),
  PATH: process.env.PATH.split(":")
    .filter((folder) => !folder.includes("node_modules"))
    .join(":"),
};

/** The standard output of a program that must succeed. */
export async function run(folder: string, program: string, args: string[], env = {}): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, {
    cwd: folder,
    env: { ...USER_ENV, ...env },
  }).catch((error) => Promise.reject(new Error(`${error.message}${error.stdout}`)));
  return stdout;
}

/** A new project outside the checkout, with these packages and only what they depend on. */
export async function install(packages): Promise<string> {
  const specifiers = (all) => Object.fromEntries(all.map(({ name, tarball }) => [name, `file:${tarball}`]));
  const project = { type: "module", dependencies: specifiers(packages), overrides: specifiers(PACKED) };
  const folder = scratchFolder({ "package.json": JSON.stringify(project) });
  await run(folder, "npm", ["install", "--prefer-offline", "--no-audit", "--no-fund"]);
  return folder;
}

export function copyDemo(folder: string): void {
  cpSync(join(ROOT, "demo"), join(folder, "demo"), { recursive: true });
}
