import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { expect, test } from "vitest";
import { ROOT } from "../workspace.js";
import { copyDemo, install, LIBRARIES, PACKED, run } from "./installing.ts";

/** Compiles each `ts` block of a page against the installed types, then runs it. */
async function runExamples(folder: string, page: string): Promise<void> {
  const examples = [...readFileSync(page, "utf8").matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code);
  expect(examples, `${page} has no example`).not.toEqual([]);
  for (const [at, code] of examples.entries()) writeFileSync(join(folder, `example-${at}.ts`), code);
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    target: "es2023",
    skipLibCheck: true,
    types: ["node"],
    typeRoots: [join(ROOT, "node_modules/@types")],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  await run(folder, process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc")]);
  for (const [at, code] of examples.entries()) {
    expect(await run(folder, process.execPath, [`example-${at}.js`], { PATH: "" }), code).toMatch(/\S/);
  }
}

test.for(PACKED)("$name passes publint", async ({ tarball }) => {
  const bytes = new Uint8Array(readFileSync(tarball));
  const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level: "warning" });
  expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
});

test.for(LIBRARIES)("$name, installed alone, runs its README's example", async (library) => {
  const folder = await install([library]);
  await runExamples(folder, join(folder, "node_modules", library.name, "README.md"));
});

test("the examples of docs/library.md run", async () => {
  const folder = await install(LIBRARIES);
  copyDemo(folder);
  await runExamples(folder, join(ROOT, "docs/library.md"));
});
