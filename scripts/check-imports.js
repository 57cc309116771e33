// Checks that source imports only what docs/architecture.md allows. Usage: check-imports.js [checkout]
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, join, relative, sep } from "node:path";
import ts from "typescript";
import { findPackages, ROOT } from "./workspace.js";

/** From the base up. A package imports only from the rows before its own. */
const ROWS = [
  ["core"],
  ["audio", "text", "classifiers", "evaluation", "formats"],
  ["segmenter"],
  ["archive", "experiments"],
  ["cli", "dashboard"],
];
/** Every other package must run in a browser, but for its `src/node/`. */
const NODE_ONLY = ["archive", "cli"];
const SOURCE = /\.[jt]sx?$/;
const TEST = /\.test\.|test-fixtures\./;

const root = process.argv[2] ?? ROOT;
const packages = findPackages(root);
const rowOf = ({ folder }) => ROWS.findIndex((row) => row.includes(basename(folder)));
const isWithin = (path, folder) => `${path}${sep}`.startsWith(`${folder}${sep}`);

/** What is wrong with one import, if anything is. */
function faultOf(specifier, file, owner) {
  const { folder, manifest } = owner;
  const nodeFolder = join(folder, "src", "node");
  const mayUseNode = NODE_ONLY.includes(basename(folder)) || isWithin(file, nodeFolder);
  const needsNode = mayUseNode ? undefined : "needs Node, so it belongs under src/node/";
  if (isBuiltin(specifier)) return needsNode;
  if (specifier.startsWith(".")) {
    const target = join(dirname(file), specifier);
    if (!isWithin(target, folder)) return "is outside the package";
    return isWithin(target, nodeFolder) ? needsNode : undefined;
  }
  const [, name, subpath] = /^((?:@[^/]+\/)?[^/]*)(.*)/.exec(specifier);
  const sibling = packages.find((other) => other.manifest.name === name);
  if (sibling && rowOf(sibling) >= rowOf(owner)) return "is not from a lower row";
  const { dependencies, devDependencies, peerDependencies } = manifest;
  if (!(name in { ...dependencies, ...devDependencies, ...peerDependencies }))
    return "is not in package.json";
  return sibling && subpath === "/node" ? needsNode : undefined;
}

function* faultsOf(owner) {
  if (rowOf(owner) < 0) return yield `${relative(root, owner.folder)} has no row in scripts/check-imports.js`;
  const source = join(owner.folder, "src");
  for (const name of readdirSync(source, { recursive: true })) {
    if (!SOURCE.test(name) || TEST.test(name)) continue;
    const file = join(source, name);
    for (const { fileName } of ts.preProcessFile(readFileSync(file, "utf8"), true, true).importedFiles) {
      const fault = faultOf(fileName, file, owner);
      if (fault) yield `${relative(root, file)}: "${fileName}" ${fault}`;
    }
  }
}

const faults = packages.flatMap((owner) => [...faultsOf(owner)]);
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exit(1);
console.log(`The imports of ${packages.length} packages follow the architecture.`);
