import { mkdir, readFile, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { findSpeech } from "@storyseam/audio";
import { openAudio } from "@storyseam/audio/node";
import { StoryseamError, type TimedTranscript, type TimeSpan } from "@storyseam/core";
import { fullClock } from "@storyseam/formats";
import { type CacheOptions, measureOrRecall } from "../cache/frames.ts";
import { digest } from "../files/digest.ts";
import { concerning } from "../files/file-error.ts";
import { checkOutput, scratchBeside, writeOutput } from "../files/output.ts";
import type { Reporting } from "../reporting.ts";
import { chooseCuts, cutIntoPieces, UPLOAD_RATE } from "./pieces.ts";
import { type HeardPiece, joinPieces, readReply } from "./replies.ts";
import { requestTranscript, serverFault } from "./request.ts";
import { type Server, serverOf, type TranscriptionOptions } from "./server.ts";

/** Audio with this much speech, and no word from the server, shows a fault rather than silence. */
const PLAIN_SPEECH_SECONDS = 10;

/** Transcribes an audio file into a new file. Until that is whole, each reply is kept beside it for a rerun. */
export async function transcribeTo(
  path: string,
  audio: string,
  options: TranscriptionOptions & CacheOptions,
): Promise<void> {
  const server = serverOf(options);
  // The decoder's warnings are given when the recording is read.
  const { frames } = await measureOrRecall({ name: audio, source: audio }, { ...options, onNote: undefined });
  const speech = findSpeech(frames);
  const cuts = chooseCuts(frames, speech, server.pieceSeconds);
  const replies = scratchBeside(path);
  // A place that cannot be written is found before anything is paid for.
  await checkOutput(path, {});
  await concerning(path, () => mkdir(replies, { recursive: true }));
  options.onNote?.(`transcribing ${audio} at ${server.baseUrl}`);
  const heard: HeardPiece[] = [];
  try {
    await concerning(audio, async () => {
      const pieces = cutIntoPieces(openAudio(audio, { sampleRate: UPLOAD_RATE }), cuts);
      for await (const { wav, start, end } of pieces) {
        options.onProgress?.(start / frames.seconds, "Transcribing");
        heard.push({ start, end, transcript: await hear(wav, replies, server, options) });
      }
      if (heard.every(isWordless) && secondsOf(speech) > PLAIN_SPEECH_SECONDS) {
        throw serverFault(server, "the server heard no words, though the audio holds speech");
      }
    });
  } catch (error) {
    if (!heard.every(isWordless))
      options.onNote?.(`${audio}: a rerun goes on from piece ${heard.length + 1} of ${cuts.length + 1}`);
    // It goes only if it is empty.
    await rmdir(replies).catch(() => {});
    throw error;
  }
  for (const { start, end } of heard.filter((piece) => missesSpeech(piece, speech))) {
    const span = `${fullClock(start)} to ${fullClock(end)}`;
    options.onNote?.(`warning: ${audio}: the server heard no words from ${span}, though there is speech`);
  }
  await writeOutput(path, joinPieces(heard), { draftsIn: replies });
  await rm(replies, { recursive: true, force: true });
  options.onNote?.(`saved the transcript as ${path}`);
}

const isWordless = ({ transcript }: Pick<HeardPiece, "transcript">) => transcript.cues.length === 0;
const secondsOf = (spans: TimeSpan[]) => spans.reduce((sum, { start, end }) => sum + end - start, 0);

function missesSpeech(piece: HeardPiece, speech: TimeSpan[]): boolean {
  if (!isWordless(piece)) return false;
  return (
    secondsOf(speech.filter(({ start }) => start >= piece.start && start < piece.end)) > PLAIN_SPEECH_SECONDS
  );
}

/** A reply is kept under the digest of its request, so other audio or another model never meets it. */
async function hear(
  wav: Uint8Array,
  replies: string,
  server: Server,
  options: Reporting,
): Promise<TimedTranscript> {
  const path = join(replies, digest(JSON.stringify([digest(wav), server.model, server.language])));
  const kept = await readFile(path, "utf8")
    .then(readReply)
    .catch(() => undefined);
  if (kept) return kept;
  const reply = await requestTranscript(wav, server, options);
  const transcript = understand(reply, server);
  // A reply without words may be a fault, so it is asked for again.
  if (!isWordless({ transcript })) {
    await writeOutput(path, joinPieces([{ start: 0, end: Infinity, transcript }]), { force: true });
  }
  return transcript;
}

function understand(reply: string, server: Server): TimedTranscript {
  try {
    return readReply(reply);
  } catch (error) {
    throw error instanceof StoryseamError ? serverFault(server, error.message) : error;
  }
}
