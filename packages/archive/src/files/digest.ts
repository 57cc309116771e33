import { createHash } from "node:crypto";
import { once } from "node:events";
import { readSync } from "node:fs";
import { open, stat } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { isMainThread, Worker } from "node:worker_threads";

const BLOCK_BYTES = 1 << 20;
/** A smaller file is hashed in less time than it takes to start a thread. */
const THREAD_FROM_BYTES = 16 << 20;
const SAMPLE_COUNT = 8;
const SAMPLE_BYTES = 4 << 10;

/** Source text, so that no bundle needs a file for it. Web Crypto would copy every byte on the main thread. */
const HASHING_THREAD = `
  const { openSync, readSync } = require("node:fs");
  const { parentPort, workerData } = require("node:worker_threads");
  const [file, block] = [openSync(workerData), Buffer.allocUnsafe(${BLOCK_BYTES})];
  const hash = require("node:crypto").createHash("sha256");
  for (let count; (count = readSync(file, block)); ) hash.update(block.subarray(0, count));
  parentPort.postMessage(hash.digest("hex"));
`;

/** SHA-256, in hexadecimal. */
export function digest(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** The digest of a whole file. The main thread hands a large one to another; a batch has no core to spare. */
export async function digestFile(path: string, signal?: AbortSignal): Promise<string> {
  if (isMainThread && (await stat(path)).size >= THREAD_FROM_BYTES) {
    const thread = new Worker(HASHING_THREAD, { eval: true, workerData: path, execArgv: [] });
    const [found] = await once(thread, "message", { signal }).finally(() => void thread.terminate());
    return found;
  }
  const [file, block, hash] = [await open(path), Buffer.allocUnsafe(BLOCK_BYTES), createHash("sha256")];
  try {
    for (;;) {
      signal?.throwIfAborted();
      // Where every core is busy, handing the read to another thread costs more than it saves.
      const bytesRead = readSync(file.fd, block);
      if (bytesRead === 0) return hash.digest("hex");
      hash.update(block.subarray(0, bytesRead));
      await setImmediate();
    }
  } finally {
    await file.close();
  }
}

/** A digest of a file's size and a few samples of it: quick, and enough to tell that two files differ. */
export async function probeFile(path: string): Promise<string> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const samples = Buffer.alloc(SAMPLE_COUNT * SAMPLE_BYTES);
    const step = Math.floor(Math.max(0, size - SAMPLE_BYTES) / (SAMPLE_COUNT - 1));
    await Promise.all(
      Array.from({ length: SAMPLE_COUNT }, (_, at) =>
        file.read(samples, at * SAMPLE_BYTES, SAMPLE_BYTES, at * step),
      ),
    );
    return `${size}-${digest(samples)}`;
  } finally {
    await file.close();
  }
}

/** Changes whenever a file is written or replaced, even if its modification time is then put back. */
export async function stampOf(path: string): Promise<string> {
  const { size, mtimeNs, ctimeNs } = await stat(path, { bigint: true });
  return `${size}-${mtimeNs}-${ctimeNs}`;
}
