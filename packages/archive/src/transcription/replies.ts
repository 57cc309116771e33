import { type Cue, StoryseamError, type TimedTranscript, type TimeSpan } from "@storyseam/core";
import { readTranscript, toMillisecond } from "@storyseam/formats";
import * as v from "valibot";

const Fault = v.object({ error: v.union([v.string(), v.object({ message: v.string() })]) });
const Silence = v.object({ text: v.pipe(v.string(), v.trim(), v.empty()) });
const Timed = v.union([
  v.object({ segments: v.array(v.unknown()) }),
  v.object({ words: v.array(v.unknown()) }),
]);

const SPAN = { start: v.number(), end: v.number() };
/** The `words` of whisper.cpp's server are parts of words, known by their `t_dtw`. */
const WhisperCpp = v.object({
  language: v.optional(v.string()),
  segments: v.pipe(
    v.array(
      v.object({
        ...SPAN,
        text: v.string(),
        words: v.optional(v.array(v.object({ ...SPAN, word: v.string(), t_dtw: v.number() })), []),
      }),
    ),
    v.someItem(({ words }) => words.length > 0),
  ),
});

/** Reads a `verbose_json` reply, with or without words. */
export function readReply(text: string): TimedTranscript {
  const reply = parseJson(text);
  // whisper.cpp reports some failures with status 200.
  if (v.is(Fault, reply)) {
    throw new StoryseamError(
      `the server answers: ${typeof reply.error === "string" ? reply.error : reply.error.message}`,
    );
  }
  if (v.is(Timed, reply)) {
    const fromWhisperCpp = v.safeParse(WhisperCpp, reply);
    const known = fromWhisperCpp.success ? asWhisperCppFile(fromWhisperCpp.output) : reply;
    const transcript = readTranscript(Buffer.from(JSON.stringify(known)), { encoding: "utf-8" });
    if (transcript.kind === "timed") return transcript;
  }
  if (v.is(Silence, reply)) return { kind: "timed", cues: [] };
  throw new StoryseamError("the reply has no times; the server and its model must support verbose_json");
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new StoryseamError("the reply is not JSON");
  }
}

/** What whisper.cpp's command line would have written, whose reader joins the parts. */
function asWhisperCppFile({ language, segments }: v.InferOutput<typeof WhisperCpp>) {
  const offsets = ({ start, end }: TimeSpan) => ({ from: 1000 * start, to: 1000 * end });
  const transcription = segments.map((segment) => ({
    offsets: offsets(segment),
    text: segment.text,
    tokens: segment.words.map((token) => ({ offsets: offsets(token), text: token.word })),
  }));
  return { result: { language }, transcription };
}

/** A piece of a recording and what was heard in it, timed from the piece's own start. */
export interface HeardPiece extends TimeSpan {
  transcript: TimedTranscript;
}

/** The pieces as one file of Whisper JSON, on the recording's clock. Its language is that of most cues. */
export function joinPieces(pieces: HeardPiece[]): string {
  const cueCounts = new Map<string, number>();
  for (const { transcript } of pieces) {
    const { language, cues } = transcript;
    if (language) cueCounts.set(language, (cueCounts.get(language) ?? 0) + cues.length);
  }
  const language = [...cueCounts].sort((a, b) => b[1] - a[1])[0]?.[0];
  const segments = pieces.flatMap((piece) => piece.transcript.cues.map((cue) => segmentOf(cue, piece)));
  return `${JSON.stringify({ version: 1, language, segments })}\n`;
}

function segmentOf(cue: Cue, piece: TimeSpan) {
  // Whisper pads audio to 30 s, and may time its last words in the padding.
  const placed = (seconds: number) => toMillisecond(Math.min(piece.start + seconds, piece.end));
  const span = ({ start, end }: TimeSpan) => ({ start: placed(start), end: placed(end) });
  const words = cue.words?.map((word) => ({ word: word.text, ...span(word) }));
  return { ...span(cue), text: cue.text, speaker: cue.speaker, words };
}
