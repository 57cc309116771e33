import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../testing/folders.ts";

const SCRIPT = fileURLToPath(new URL("digest-source.js", import.meta.url));
const PACKAGE = { "package.json": "{}", "kernel/yin.ts": "a", "src/decode/wav.ts": "b" };

function digestWith(changes) {
  const cwd = scratchFolder({ ...PACKAGE, ...changes });
  execFileSync(process.execPath, [SCRIPT], { cwd });
  return readFileSync(join(cwd, "generated/digest.ts"), "utf8");
}

test("the digest follows the kernel, the source and the manifest, but not the tests", () => {
  const digest = digestWith({});
  for (const path of Object.keys(PACKAGE)) expect(digestWith({ [path]: "changed" })).not.toBe(digest);
  expect(digestWith({ "src/wav.test.ts": "new" })).toBe(digest);
});
