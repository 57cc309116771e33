import { createReadStream } from "node:fs";
import { access, constants, lstat, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ReadableStream as NodeStream } from "node:stream/web";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import parseRange from "range-parser";
import { concerning } from "../files/file-error.ts";
import { AUDIO_NAME, RESULT_NAME, TRANSCRIPT_NAME } from "../files/names.ts";
import { writeOutput } from "../files/output.ts";

const UNSATISFIABLE = -1;
/** No folder, no hidden file, and nothing that Windows would read as a drive or a stream. */
const PLAIN_NAME = /^[^./\\:\p{Cc}][^/\\:\p{Cc}]*$/u;

/** Streams a file, or the one range of it that is asked for. */
export async function sendFile(context: Context, path: string, type: string): Promise<Response> {
  const { size } = await concerning(path, () => access(path, constants.R_OK).then(() => stat(path)));
  const ranges = parseRange(size, context.req.header("range") ?? "");
  if (ranges === UNSATISFIABLE) return context.body(null, 416, { "Content-Range": `bytes */${size}` });
  const range = Array.isArray(ranges) && ranges.length === 1 ? ranges[0] : undefined;
  if (range) context.header("Content-Range", `bytes ${range.start}-${range.end}/${size}`);
  return context.body(NodeStream.from(createReadStream(path, range)) as ReadableStream, range ? 206 : 200, {
    "Accept-Ranges": "bytes",
    "Content-Length": String(range ? range.end - range.start + 1 : size),
    "Content-Type": type,
  });
}

/** A file that is to be added to a folder. */
export interface Upload {
  folder: string;
  name: string;
  mostMegabytes: number;
}

/** Refuses a file that may not be added. A browser asks first, as it cannot hear a refusal while it is sending. */
export async function checkUpload(upload: Upload, byteCount: number): Promise<void> {
  const { folder, name } = upload;
  if (!PLAIN_NAME.test(name))
    refuse(upload, 400, "a name may not begin with a dot, or hold a slash or a colon");
  if (RESULT_NAME.test(name) || !(AUDIO_NAME.test(name) || TRANSCRIPT_NAME.test(name)))
    refuse(upload, 400, "only audio, video and transcripts can be added");
  if (await lstat(join(folder, name)).catch(() => undefined))
    refuse(upload, 409, "the folder already has a file of this name");
  checkSize(upload, byteCount);
}

/** Writes a request's body as a new file, whole or not at all. */
export async function receiveFile(upload: Upload, { headers, body }: Request): Promise<void> {
  await checkUpload(upload, Number(headers.get("content-length")));
  async function* limited() {
    let byteCount = 0;
    for await (const chunk of body ?? []) {
      byteCount += chunk.length;
      checkSize(upload, byteCount);
      yield chunk;
    }
  }
  await writeOutput(join(upload.folder, upload.name), (draft) => writeFile(draft, limited())).catch(
    (error) => {
      if (error.code === "ECONNRESET") refuse(upload, 400, "the upload was broken off");
      throw error;
    },
  );
}

function checkSize(upload: Upload, byteCount: number): void {
  if (byteCount > upload.mostMegabytes * 1e6)
    refuse(upload, 413, `over the limit of ${upload.mostMegabytes} MB; copy it into the folder instead`);
}

function refuse({ name }: Upload, status: 400 | 409 | 413, reason: string): never {
  throw new HTTPException(status, { message: `${name}: ${reason}` });
}
