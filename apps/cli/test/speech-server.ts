import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Upload {
  url: string;
  headers: Record<string, string>;
  form: FormData;
  wav: Buffer;
  seconds: number;
}

/** Returns JSON to send, or answers by itself and returns nothing. */
export type Answer = (upload: Upload, response: ServerResponse) => unknown;

/** A transcription server on loopback. It gives the queued answers in turn, and then the usual one. */
export async function speechServer(usual: Answer, ...queued: Answer[]) {
  const uploads: Upload[] = [];
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    const form = await new Response(await buffer(request), { headers }).formData();
    const wav = Buffer.from(await form.get("file").arrayBuffer());
    const upload = { url, headers, form, wav, seconds: wav.readUInt32LE(40) / wav.readUInt32LE(28) };
    uploads.push(upload);
    const reply = await (queued.shift() ?? usual)(upload, response);
    if (reply) response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/v1`, uploads, queued };
}

/** An error in OpenAI's shape. */
export function fault(status: number, message: string, headers = {}, code = null): Answer {
  return (_, response) => {
    response.writeHead(status, { "content-type": "application/json", "retry-after-ms": "1", ...headers });
    response.end(JSON.stringify({ error: { message, type: "error", param: null, code } }));
  };
}

/** As `whisper-1` answers: words stand beside the segments, without punctuation, and the language is named. */
export const asOpenAi: Answer = ({ seconds }) => ({
  task: "transcribe",
  language: "english",
  duration: seconds,
  text: "Floods, again.",
  segments: [
    { id: 0, seek: 0, start: 0.5, end: 2, text: " Floods, again.", tokens: [50364], no_speech_prob: 0 },
  ],
  words: [
    { word: "Floods", start: 0.5, end: 1 },
    { word: "again", start: 1.25, end: 2 },
  ],
  usage: { type: "duration", seconds: Math.ceil(seconds) },
});
