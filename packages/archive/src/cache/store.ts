import { randomUUID } from "node:crypto";
import {
  appendFile,
  mkdir,
  readdir,
  readFile,
  rename,
  rm,
  stat,
  truncate,
  utimes,
  writeFile,
} from "node:fs/promises";
import { join } from "node:path";
import envPaths from "env-paths";
import { digest } from "../files/digest.ts";

const DEFAULT_MEGABYTES = 2000;
/** Entries are counted in disk blocks. */
const BLOCK_BYTES = 4096;
/** Evicting goes this far under the limit, so that it is seldom needed. */
const SHARE_KEPT = 0.8;
const CHECKSUM_LENGTH = 64;
/** Nothing else is ever removed, whatever folder the user names. A draft has a suffix. */
const ENTRY_NAME = /^[0-9a-f]{64}(\.[0-9a-f-]+)?$/;
/** Grows by one byte for each block written, so its size is the cache's. Many processes can append without a lock. */
const TALLY_NAME = "tally";

function storeFolder(): string {
  return join(process.env.STORYSEAM_CACHE || envPaths("storyseam", { suffix: "" }).cache, "frames");
}

function limitInBlocks(): number {
  // Read leniently, `20GB` would be 20 MB, and empty the cache.
  const megabytes = Number(process.env.STORYSEAM_CACHE_MB || DEFAULT_MEGABYTES);
  return (1e6 * (megabytes >= 0 ? megabytes : DEFAULT_MEGABYTES)) / BLOCK_BYTES;
}

const blocksOf = (byteCount: number) => Math.ceil(byteCount / BLOCK_BYTES);

/** The bytes stored under a key, which is a digest. Rejects if there are none, or they are damaged. */
export async function readEntry(key: string): Promise<Buffer> {
  const path = join(storeFolder(), key);
  const stored = await readFile(path);
  const bytes = stored.subarray(CHECKSUM_LENGTH);
  if (stored.toString("latin1", 0, CHECKSUM_LENGTH) !== digest(bytes)) {
    throw new Error(`${path} is damaged`);
  }
  // Marks it as used. A cache that is read-only still serves.
  await utimes(path, new Date(), new Date()).catch(() => {});
  return bytes;
}

/** Stores bytes, and past the limit evicts what was used longest ago. The checksum stands in for a slow sync. */
export async function writeEntry(key: string, bytes: Uint8Array): Promise<void> {
  const blocks = blocksOf(CHECKSUM_LENGTH + bytes.length);
  if (blocks > SHARE_KEPT * limitInBlocks()) return;
  const folder = storeFolder();
  const tally = join(folder, TALLY_NAME);
  const draft = join(folder, `${key}.${randomUUID()}`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await appendFile(tally, new Uint8Array(blocks), { mode: 0o600 });
  try {
    await writeFile(draft, [digest(bytes), bytes], { mode: 0o600 });
    await rename(draft, join(folder, key));
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
  if ((await stat(tally)).size > limitInBlocks()) await truncate(tally, await evict(folder));
}

/** Returns the blocks that are left. */
async function evict(folder: string): Promise<number> {
  const paths = (await readdir(folder))
    .filter((name) => ENTRY_NAME.test(name))
    .map((name) => join(folder, name));
  // Another process may be evicting too.
  const found = await Promise.allSettled(paths.map(async (path) => ({ path, stats: await stat(path) })));
  const entries = found.flatMap((entry) => (entry.status === "fulfilled" ? entry.value : []));
  let blocks = entries.reduce((sum, { stats }) => sum + blocksOf(stats.size), 0);
  for (const { path, stats } of entries.sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs)) {
    if (blocks <= SHARE_KEPT * limitInBlocks()) break;
    await rm(path, { force: true });
    blocks -= blocksOf(stats.size);
  }
  return blocks;
}
