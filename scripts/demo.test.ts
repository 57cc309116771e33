import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { outputOf } from "../apps/cli/test/running.ts";
import { ROOT } from "./workspace.js";

test("with Node alone, the demo finds the bulletin's stories and prints what the README shows", () => {
  expect(statSync(join(ROOT, "demo/bulletin.mp3")).size).toBeLessThan(950_000);
  const scores = JSON.parse(outputOf(ROOT, "evaluate demo --tolerance 1 --format json"));
  expect(scores).toMatchObject({ referenceCount: 5, f1: 1 });
  const table = outputOf(ROOT, "segment demo/bulletin.mp3");
  expect(readFileSync(join(ROOT, "README.md"), "utf8")).toContain(table);
});

test("the expert on news text, which has heard no audio, does not drown out the bulletin's pauses", () => {
  const scores = JSON.parse(outputOf(ROOT, "evaluate demo --genre news --tolerance 1 --format json"));
  expect(scores.f1).toBe(1);
});
