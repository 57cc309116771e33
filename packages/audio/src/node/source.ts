import { readSync, rmSync } from "node:fs";
import { mkdtemp, open, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isMainThread } from "node:worker_threads";
import { StoryseamError } from "@storyseam/core";
import { onExit } from "signal-exit";
import { ByteReader } from "../decode/byte-reader.ts";

/** A path, or a stream of bytes such as standard input. */
export type AudioSource = string | AsyncIterable<Uint8Array>;

/** An open source. Close its reader when done. */
export interface OpenSource {
  reader: ByteReader;
  /** Present for a regular file, which can be opened a second time; a pipe cannot. */
  file?: { path: string; bytes: number };
}

const READ_BYTES = 512 << 10;
/** An endless stream must not fill the disk. */
const MAX_SPOOL_GB = 32;
const CAUSES: Record<string, string> = {
  ENOENT: "no such file",
  ENOTDIR: "no such file",
  EACCES: "permission to read the file is denied",
  EPERM: "permission to read the file is denied",
  EISDIR: "this is a folder, not a file",
};

/** Opens a source for reading from its first byte. */
export async function openSource(source: AudioSource, signal: AbortSignal | undefined): Promise<OpenSource> {
  signal?.throwIfAborted();
  if (typeof source !== "string") return { reader: new ByteReader(guarded(source, signal)) };
  const file = await regularFile(source);
  return { reader: new ByteReader(guarded(readFile(source, file !== undefined), signal)), file };
}

/** The file at a path, if it can be opened a second time. */
export async function regularFile(path: string): Promise<OpenSource["file"]> {
  const stats = await stat(path).catch(refuseUnreadable);
  // A name such as /dev/stdin would mean something else to ffmpeg.
  const reopens = stats.isFile() && !/^\/(dev\/(stdin|fd)|proc)\b/.test(path);
  return reopens ? { path, bytes: stats.size } : undefined;
}

function refuseUnreadable(error: unknown): never {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!code || !syscall) throw error;
  throw new StoryseamError(CAUSES[code] ?? `the file cannot be read (${code})`, { cause: error });
}

/**
 * Fills two buffers in turn, so that the next read can run while the caller works on the last.
 * A pipe is not read ahead, since a read that waits on it cannot be called off.
 * A worker thread reads a file itself: where every core is busy, handing the read over costs more than it saves.
 */
async function* readFile(path: string, isRegular: boolean): AsyncGenerator<Uint8Array> {
  const handle = await open(path);
  const ahead = isRegular && isMainThread;
  const readHere = (buffer: Uint8Array) => ({ buffer, bytesRead: readSync(handle.fd, buffer) });
  const buffers = [new Uint8Array(READ_BYTES), new Uint8Array(READ_BYTES)];
  const read = (turn: number) => {
    const buffer = buffers[turn % 2];
    const reading =
      isRegular && !ahead ? setImmediate(buffer).then(readHere) : handle.read(buffer, 0, READ_BYTES, null);
    // A failure is met when the read is awaited, which may be later or never.
    reading.catch(() => {});
    return reading;
  };
  try {
    for (let turn = 1, reading = read(0); ; turn++) {
      const { buffer, bytesRead } = await reading;
      if (bytesRead === 0) return;
      if (ahead) reading = read(turn);
      yield buffer.subarray(0, bytesRead);
      if (!ahead) reading = read(turn);
    }
  } finally {
    await handle.close();
  }
}

/** The same bytes, with read errors made ours, and an abort honoured even while the stream is stalled. */
async function* guarded(
  bytes: AsyncIterable<Uint8Array>,
  signal: AbortSignal | undefined,
): AsyncGenerator<Uint8Array> {
  const iterator = bytes[Symbol.asyncIterator]();
  let interrupt: (reason: unknown) => void = () => {};
  const onAbort = () => interrupt(signal?.reason);
  signal?.addEventListener("abort", onAbort);
  try {
    for (;;) {
      signal?.throwIfAborted();
      const next = await new Promise<IteratorResult<Uint8Array>>((resolve, reject) => {
        interrupt = reject;
        iterator.next().catch(refuseUnreadable).then(resolve, reject);
      });
      if (next.done) return;
      yield next.value;
    }
  } finally {
    signal?.removeEventListener("abort", onAbort);
    const closing = iterator.return?.().catch(() => {});
    // Closing waits its turn behind a stalled read.
    if (!signal?.aborted) await closing;
  }
}

/** Copies what is left of a stream to a private temporary file, since ffmpeg must seek in some formats. */
export async function spool(reader: ByteReader): Promise<{ path: string; remove: () => void }> {
  const folder = await mkdtemp(join(tmpdir(), "storyseam-")).catch(refuseUnwritable);
  const removeFolder = () => rmSync(folder, { recursive: true, force: true });
  const forgetOnExit = onExit(removeFolder);
  const remove = () => {
    forgetOnExit();
    removeFolder();
  };
  const path = join(folder, "input");
  await writeFile(path, boundedRest(reader)).catch((error) => {
    remove();
    refuseUnwritable(error);
  });
  return { path, remove };
}

async function* boundedRest(reader: ByteReader): AsyncGenerator<Uint8Array> {
  for (let bytes = await reader.peek(1); bytes.length > 0; bytes = await reader.peek(1)) {
    reader.advance(bytes.length);
    if (reader.position > MAX_SPOOL_GB * 1e9) {
      throw new StoryseamError(`the stream is over ${MAX_SPOOL_GB} GB: save it and give its path`);
    }
    yield bytes;
  }
}

function refuseUnwritable(error: NodeJS.ErrnoException): never {
  if (!error?.syscall) throw error;
  throw new StoryseamError(`the stream cannot be copied to ${tmpdir()} (${error.code})`, { cause: error });
}
