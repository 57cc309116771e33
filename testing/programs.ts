import { spawnSync } from "node:child_process";
import type { TestContext } from "vitest";

/** Skips the test, saying why, where a system program is missing. Under `CI=true` it fails instead. */
export function needProgram(context: TestContext, program: string): void {
  if (!spawnSync(program, ["--version"], { stdio: "ignore" }).error) return;
  if (process.env.CI === "true") throw new Error(`${program} is not installed, and CI may not skip tests`);
  // The default reporter counts skipped tests but does not print their reasons.
  process.stderr.write(`skipped, ${program} is not installed: ${context.task.name}\n`);
  context.skip(`${program} is not installed`);
}
