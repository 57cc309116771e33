// Writes a digest of the current package's source into a module, by which a cache knows whose work it holds.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const sources = ["kernel", "src"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((path) => /(?<!\.test)\.ts$/.test(path))
  .sort();
const hash = createHash("sha256");
for (const path of ["package.json", ...sources]) hash.update(readFileSync(path));
mkdirSync("generated", { recursive: true });
writeFileSync("generated/digest.ts", `export const DIGEST: string = "${hash.digest("hex")}";\n`);
