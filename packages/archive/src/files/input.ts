import { createReadStream } from "node:fs";
import { open, readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { checkTextSize } from "@storyseam/formats";
import { concerning } from "./file-error.ts";

/** A file or a stream, opened far enough to see what it holds. A stream can be read only once. */
export interface Input {
  /** What messages call it. */
  name: string;
  head: Uint8Array;
  /** The path of a regular file; otherwise all the bytes, the head included. */
  source: string | AsyncIterable<Uint8Array>;
}

/** Enough for an MP3 without tags to show several frames. */
const HEAD_BYTES = 32 << 10;

/** Whether a path names a folder, or a link to one. */
export function isFolder(path: string): Promise<boolean> {
  return stat(path).then(
    (stats) => path !== "-" && stats.isDirectory(),
    () => false,
  );
}

/** Opens a file, a pipe, or for `-` standard input. */
export function openInput(path: string): Promise<Input> {
  const name = path === "-" ? "standard input" : path;
  return concerning(name, async () => {
    if (path === "-") return { name, ...(await peek(process.stdin)) };
    if (!(await stat(path)).isFile()) return { name, ...(await peek(createReadStream(path))) };
    return { name, head: await readStart(path, HEAD_BYTES), source: path };
  });
}

/** The first bytes of a regular file; fewer if it is shorter. */
export async function readStart(path: string, length: number): Promise<Uint8Array> {
  const file = await open(path);
  const { buffer: bytes, bytesRead } = await file
    .read(Buffer.alloc(length), 0, length, 0)
    .finally(() => file.close());
  return bytes.subarray(0, bytesRead);
}

async function peek(stream: AsyncIterable<Uint8Array>): Promise<Omit<Input, "name">> {
  const iterator = stream[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < HEAD_BYTES) {
    const { done, value } = await iterator.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  async function* whole() {
    if (head.length > 0) yield head;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head, source: whole() };
}

/** All of an input that should be text. One past the limit is refused before it fills the memory. */
export function readWhole({ name, source }: Pick<Input, "name" | "source">): Promise<Uint8Array> {
  return concerning(name, async () => {
    if (typeof source !== "string") return buffer(limited(source));
    checkTextSize((await stat(source)).size);
    return readFile(source);
  });
}

async function* limited(stream: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let byteCount = 0;
  for await (const chunk of stream) {
    byteCount += chunk.length;
    checkTextSize(byteCount);
    yield chunk;
  }
}
