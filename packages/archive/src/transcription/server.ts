import { StoryseamError } from "@storyseam/core";

/** How audio without a timed transcript gets one. */
export interface TranscriptionOptions {
  /** The base URL of a server with OpenAI's transcription API. Without it, no audio leaves the machine. */
  transcribe?: string;
  /** The default is `whisper-1`. */
  transcribeModel?: string;
  /** An ISO 639-1 code such as `zh`. The default is the server's choice. */
  transcribeLanguage?: string;
  /** The most audio in one request, in seconds. The default is 180. */
  transcribePiece?: number;
  /** How long to wait for each reply, in seconds. The default, 300, is the longest that Node's `fetch` waits. */
  transcribeTimeout?: number;
}

/** A transcription server, and how it is to be asked. */
export interface Server {
  /** Without a query, so it may be shown. */
  baseUrl: string;
  query: Record<string, string>;
  key: string;
  model: string;
  language?: string;
  pieceSeconds: number;
  timeoutSeconds: number;
}

/** Checks the options and the key. No message repeats either, since a secret may be what is wrong. */
export function serverOf(options: TranscriptionOptions): Server {
  const { transcribe = "" } = options;
  const url = URL.canParse(transcribe) ? new URL(transcribe) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new StoryseamError("the transcription server needs a URL such as http://127.0.0.1:8080/v1");
  }
  if (url.username || url.password) {
    throw new StoryseamError(
      "the transcription URL may hold no name or password; put the key in OPENAI_API_KEY",
    );
  }
  const key = process.env.OPENAI_API_KEY?.trim() ?? "";
  if (/[^!-~]/.test(key))
    throw new StoryseamError("OPENAI_API_KEY holds a space or a character that no key has");
  return {
    baseUrl: url.origin + url.pathname.replace(/(\/audio\/transcriptions)?\/*$/, ""),
    query: Object.fromEntries(url.searchParams),
    key,
    model: options.transcribeModel ?? "whisper-1",
    language: options.transcribeLanguage,
    pieceSeconds: options.transcribePiece ?? 180,
    timeoutSeconds: options.transcribeTimeout ?? 300,
  };
}
