import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { findPackages, ROOT } from "../workspace.js";

/** Packs every public package once, as `pnpm publish` would. */
export default function pack({ provide }) {
  const destination = mkdtempSync(join(tmpdir(), "storyseam-tarballs-"));
  const packed = findPackages(ROOT)
    .filter(({ manifest }) => !manifest.private)
    .map(({ folder, manifest }) => {
      const tarball = join(destination, `${basename(folder)}.tgz`);
      execFileSync("pnpm", ["pack", "--out", tarball], { cwd: folder });
      return { name: manifest.name, manifest, tarball };
    });
  provide("packed", packed);
  return () => rmSync(destination, { recursive: true });
}
