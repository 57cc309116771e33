/** What a file is for. A `reference` holds known boundaries; `chapters` are an export or show notes. */
export type FileKind = "transcript" | "reference" | "chapters" | "result" | "other";

/** Every format that is recognised: what it is for, and what a message calls it. */
export const FORMATS = {
  whisper: ["transcript", "a Whisper JSON transcript"],
  "whisper-cpp": ["transcript", "a whisper.cpp JSON transcript"],
  "whisper-table": ["transcript", "a TSV or CSV transcript"],
  funasr: ["transcript", "a FunASR transcript"],
  "podcast-transcript": ["transcript", "a Podcasting 2.0 transcript"],
  subtitles: ["transcript", "an SRT or WebVTT transcript"],
  lrc: ["transcript", "an LRC transcript"],
  ctm: ["transcript", "a CTM transcript"],
  textgrid: ["transcript", "a TextGrid transcript"],
  transcriber: ["transcript", "a Transcriber file"],
  "tdt-tokens": ["transcript", "a TDT token file"],
  "stamped-text": ["transcript", "a transcript with time stamps"],
  "plain-text": ["transcript", "plain text"],

  reference: ["reference", "a reference"],
  "tdt-boundaries": ["reference", "a TDT boundary table"],

  stories: ["result", "a storyseam result"],
  table: ["result", "a printed table of stories"],

  "show-notes": ["chapters", "a list of chapters with time stamps"],
  "podcast-chapters": ["chapters", "a list of Podcasting 2.0 chapters"],
  podlove: ["chapters", "a list of Podlove chapters"],
  "webvtt-chapters": ["chapters", "a list of WebVTT chapters"],
  ffmetadata: ["chapters", "an FFmetadata file"],
  audacity: ["chapters", "a list of Audacity labels"],
  "textgrid-stories": ["chapters", "a TextGrid of stories"],
  cue: ["chapters", "a CUE sheet"],
  csv: ["chapters", "a CSV list of chapters"],
  markdown: ["chapters", "a Markdown export of stories"],

  "several-results": ["other", "a list of several recordings' transcripts"],
  ass: ["other", "an ASS or SSA subtitle file (convert it to SRT)"],
  "untitled-table": ["other", 'a table without "start" and "title" columns, or "start", "end" and "text"'],
  playlist: ["other", "a playlist"],
  json: ["other", "JSON of an unknown kind"],
  xml: ["other", "XML or HTML of an unknown kind"],
} as const;

/** The name of a format that is recognised. */
export type Format = keyof typeof FORMATS;

/** The first line of an exported WebVTT file, which tells it from a transcript. */
export const WEBVTT_CHAPTERS_MARK = "WEBVTT - chapters";
/** The first line of an exported Markdown file, which tells it from a transcript. */
export const MARKDOWN_MARK = "<!-- storyseam stories -->";
