/** A stretch of a recording, in seconds from its start. */
export interface TimeSpan {
  start: number;
  end: number;
}

/** A word (in Chinese, often one character) with its own times. Its text has no outer spaces. */
export interface Word extends TimeSpan {
  text: string;
}

/** What one speaker says in a stretch of time: a subtitle, an utterance or a whole turn. */
export interface Cue extends TimeSpan {
  /** One line, without markup or a speaker label. */
  text: string;
  speaker?: string;
  /** The same text, punctuation included, word by word. Present only where the file times its words. */
  words?: Word[];
}

/** A transcript with times. Cues are sorted by start, may overlap, and each holds a letter or a digit. */
export interface TimedTranscript {
  kind: "timed";
  /** The language that the file states, as a primary BCP 47 tag such as `zh`. */
  language?: string;
  cues: Cue[];
  /** The pauses between utterances, where the file records them, as TDT's do. */
  pauses?: TimeSpan[];
}

/** A line of untimed text that holds a letter or a digit. */
export interface TextLine {
  text: string;
  /** Its 0-based place in the file, blank lines counted. */
  line: number;
  speaker?: string;
}

/** A transcript without times. */
export interface UntimedTranscript {
  kind: "untimed";
  /** The language that the file states, as a primary BCP 47 tag such as `zh`. */
  language?: string;
  lines: TextLine[];
}

/** What was said. */
export type Transcript = TimedTranscript | UntimedTranscript;
