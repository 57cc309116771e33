import { StoryseamError } from "@storyseam/core";
import { APIConnectionTimeoutError, APIError, OpenAI } from "openai";
import { readWhole } from "../files/input.ts";
import type { Reporting } from "../reporting.ts";
import type { Server } from "./server.ts";

const RETRIES = 4;
/** The client would sleep for as long as it is told to. */
const LONGEST_WAIT_SECONDS = 120;
const LONGEST_QUOTE = 200;

/**
 * Uploads a WAV file and gives the text of the reply. The official client retries a lost connection, a time-out,
 * 408, 409, 429 and 5xx, with back-off or after `Retry-After`.
 */
export async function requestTranscript(
  wav: Uint8Array,
  server: Server,
  { onNote }: Reporting,
): Promise<string> {
  let attemptCount = 0;
  const attempt = (url: string | URL | Request, init?: RequestInit) => {
    if (attemptCount++ > 0) onNote?.(`${server.baseUrl}: trying again (${attemptCount} of ${RETRIES + 1})`);
    return fetchWhole(url, init, server.key);
  };
  const client = new OpenAI({
    baseURL: server.baseUrl,
    defaultQuery: server.query,
    apiKey: "set by fetchWhole",
    // Without `Response`, the client makes a trial request to find it.
    fetch: Object.assign(attempt, { Response }),
    maxRetries: RETRIES,
    timeout: Math.ceil(1000 * server.timeoutSeconds),
    logLevel: "off",
  });
  try {
    const response = await client.audio.transcriptions
      .create({
        file: new File([wav as Uint8Array<ArrayBuffer>], "audio.wav", { type: "audio/wav" }),
        model: server.model,
        ...(server.language && { language: server.language }),
        response_format: "verbose_json",
        timestamp_granularities: ["word", "segment"],
      })
      .asResponse();
    return await response.text();
  } catch (error) {
    if (!(error instanceof APIError)) throw error;
    throw serverFault(server, reasonFor(error, server));
  }
}

/** A failure in the server's words, which may repeat the key. It has no `cause`, since `--debug` would print that. */
export function serverFault({ baseUrl, key, query }: Server, reason: string): StoryseamError {
  const secrets = [key, ...Object.values(query)].filter((secret) => secret.length > 3);
  const safe = secrets.reduce((text, secret) => text.replaceAll(secret, "***"), reason);
  return new StoryseamError(`${baseUrl}: ${safe.replace(/\s+/g, " ").slice(0, LONGEST_QUOTE)}`);
}

/**
 * Sends no header that the client took from the environment, and follows no redirect. The body is read here, so that
 * one that stalls, breaks off or is empty meets the client's time-out and retries too.
 */
async function fetchWhole(
  url: string | URL | Request,
  init: RequestInit | undefined,
  key: string,
): Promise<Response> {
  const sent = { accept: "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const response = await fetch(url, { ...init, headers: sent, redirect: "manual" });
  const source = response.body ?? new Blob().stream();
  const body = new TextDecoder().decode(await readWhole({ name: "the reply", source }));
  if (response.ok && body.trim() === "") throw new Error("the reply is empty");
  const headers = new Headers(response.headers);
  // No wait refills an account.
  if (body.includes("insufficient_quota") || secondsToWait(headers) > LONGEST_WAIT_SECONDS) {
    headers.set("x-should-retry", "false");
  }
  return new Response(body || null, { status: response.status, headers });
}

function secondsToWait(headers: Headers): number {
  const after = headers.get("retry-after") ?? "";
  return (
    Number(headers.get("retry-after-ms")) / 1000 || Number(after) || (Date.parse(after) - Date.now()) / 1000
  );
}

function reasonFor(error: APIError, { key, timeoutSeconds }: Server): string {
  const { status, message } = error;
  if (error instanceof APIConnectionTimeoutError) return `no reply within ${timeoutSeconds} s`;
  if (status === undefined) return firstCause(error);
  if (status < 400) return `the server redirects (${status}), which is never followed; name the final URL`;
  // OpenAI quotes both ends of a wrong key.
  if (status === 401)
    return key ? "the server refuses the key in OPENAI_API_KEY" : "the server needs a key in OPENAI_API_KEY";
  if (status === 413) return "the upload is too large for the server; ask for shorter pieces";
  // A proxy answers with a page of HTML, whose length would crowd out the advice.
  const answer = /<(html|!doctype)/i.test(message) ? status : message;
  return `the server answers ${answer}${status === 404 ? " (does the URL lack /v1?)" : ""}`;
}

function firstCause(error: Error & { code?: string | null }): string {
  return error.cause instanceof Error ? firstCause(error.cause) : error.message || `${error.code}`;
}
