import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Keeps the tests, and the commands that they start, out of the user's own cache. */
export default function useScratchCache() {
  const folder = mkdtempSync(join(tmpdir(), "storyseam-cache-"));
  process.env.STORYSEAM_CACHE = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
