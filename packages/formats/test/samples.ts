import type { Cue, Segmentation } from "@storyseam/core";
import { readTranscript } from "../src/index.ts";

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

export function cuesOf(text: string): Cue[] {
  const transcript = readTranscript(utf8(text));
  if (transcript.kind !== "timed") throw new Error("read as untimed text");
  return transcript.cues;
}

/** Each cue as its start, end, text and, if it has one, speaker. */
export function rowsOf(text: string): (string | number)[][] {
  return cuesOf(text).map(({ start, end, text, speaker }) => [
    start,
    end,
    text,
    ...(speaker ? [speaker] : []),
  ]);
}

export function segmentationOf(stories: [start: number, title: string][], duration: number): Segmentation {
  return {
    version: 1,
    language: "zh",
    duration,
    stories: stories.map(([start, title], at) => ({
      start,
      end: stories[at + 1]?.[0] ?? duration,
      title,
      confidence: at === 0 ? 1 : 0.75,
      keywords: [],
      reasons: [],
    })),
  };
}

export const AWKWARD_TITLES = [
  'R&D <x> = 1; #2 "q" \\',
  "=1+1",
  "港口恢复通航",
  "a --> b, [c] *d* &amp;",
  "'@home",
];

/** 300 stories over more than 10 hours. */
export const LONG_PROGRAMME: Segmentation = segmentationOf(
  Array.from({ length: 300 }, (_, at) => [at * 130.5, AWKWARD_TITLES[at] ?? `第${at + 1}条新闻`]),
  39_150,
);

const word = (text: string, start: number, end: number) => ({ word: text, start, end });
const token = (text: string, from: number, to: number) => ({ text, offsets: { from, to } });

/** In each, "Rain fell." is said from 1 s to 2 s and "Roads shut." from 3 s to 4 s. */
export const TRANSCRIPTS = {
  whisper: JSON.stringify({
    segments: [
      { start: 1, end: 2, text: " Rain fell.", words: [word(" Rain", 1, 1.5), word(" fell.", 1.5, 2)] },
      { start: 3, end: 4, text: " Roads shut." },
    ],
  }),
  wordsOnly: JSON.stringify({
    text: "Rain fell. Roads shut.",
    words: [word("Rain", 1, 1.5), word("fell", 1.5, 2), word("Roads", 3, 3.5), word("shut", 3.5, 4)],
  }),
  whisperCpp: JSON.stringify({
    transcription: [
      {
        ...token(" Rain fell.", 1000, 2000),
        tokens: [
          token("[_BEG_]", 0, 0),
          token(" Ra", 1000, 1200),
          token("in", 1200, 1500),
          token(" fell", 1500, 1900),
          token(".", 1900, 2000),
        ],
      },
      token(" Roads shut.", 3000, 4000),
    ],
  }),
  whisperTsv: "start\tend\ttext\n1000\t2000\tRain fell.\n3000\t4000\tRoads shut.\n",
  whisperLog: "[00:01.000 --> 00:02.000]  Rain fell.\n[00:03.000 --> 00:04.000]  Roads shut.\n",
  funasr: JSON.stringify([
    { text: "Rain fell. Roads shut.", timestamp: "[[1000,1500],[1500,2000],[3000,3500],[3500,4000]]" },
  ]),
  podcast: JSON.stringify({
    segments: [
      { startTime: 1, endTime: 2, body: "Rain fell." },
      { startTime: 3, endTime: 4, body: "Roads shut." },
    ],
  }),
  srt: "1\n00:00:01,000 --> 00:00:02,000\n<i>Rain</i>\nfell.\n\n2\n00:00:03,000 --> 00:00:04,000\n{\\an8}Roads shut.\n",
  webvtt:
    "WEBVTT\n\n00:01.000 --> 00:02.000 align:start\nRain fell.\n\nNOTE unsure\nof this\n\nsecond\n3.0 --> 4.0\nRoads&nbsp;shut.\n",
  lrc: "[ti:Weather]\n[offset:500]\n[00:01.50]Rain fell.\n[00:02.50]\n[00:03.50]Roads shut.\n[00:04.50]\n",
  ctm: ";; weather\nw 1 1.0 0.5 Rain 0.9\nw 1 * * <ALT_BEGIN>\nw 1 1.5 0.5 fell.\nw 1 * * <ALT>\nw 1 1.5 0.5 fill\nw 1 * * <ALT_END>\nw 1 3.0 0.5 Roads\nw 1 3.5 0.5 shut.\n",
  textgrid: [
    'File type = "ooTextFile"\nObject class = "TextGrid"\n\n0\n4\n<exists>\n3',
    '"IntervalTier"\n"phones"\n0\n4\n1\n0\n4\n"R"',
    '"TextTier"\n"bell"\n0\n4\n1\n2.5\n"ding"',
    '"IntervalTier"\n"words"\n0\n4\n5\n1\n1.5\n"Rain"\n1.5\n2\n"fell."\n2\n3\n"sp"\n3\n3.5\n"Roads"\n3.5\n4\n"shut."\n',
  ].join("\n"),
  transcriber: `<?xml version="1.0"?>
<!DOCTYPE Trans SYSTEM "trans-14.dtd">
<Trans><Topics><Topic id="t" desc="Roads &amp; rail"/></Topics><Episode>
<Section startTime="0" endTime="3"><Turn startTime="0" endTime="3">
<Sync time="1"/>Rain <Event desc="cough"/> fell.<Sync time="2"/></Turn></Section>
<Section startTime="3" endTime="4" topic="t"><Turn startTime="3" endTime="4">Roads shut.</Turn></Section>
</Episode></Trans>`,
  tdt: `<DOCSET type=ASRTEXT fileid=weather>
<W recid=1 Bsec=1.00 Dur=0.50 Clust=NA Conf=NA> Rain
<W recid=2 Bsec=1.50 Dur=0.50 Clust=NA Conf=NA> fell.
<X Bsec=2.00 Dur=1.00 Conf=NA>
<W recid=3 Bsec=3.00 Dur=0.50 Clust=NA Conf=NA> Roads
<W recid=4 Bsec=3.50 Dur=0.50 Clust=NA Conf=NA> shut.
</DOCSET>`,
};

export const TDT_BOUNDARIES = `<BOUNDSET type=ASRTEXT fileid=weather>
<BOUNDARY docno=a doctype=NEWS Bsec=4.00 Esec=30.00 Brecid=1 Erecid=70>
<BOUNDARY docno=b doctype=MISCELLANEOUS Bsec=30.00 Esec=35.00>
<BOUNDARY docno=c doctype=MISCELLANEOUS Bsec=35.00 Esec=41.50 Brecid=71 Erecid=80>
<BOUNDARY docno=d doctype=NEWS Bsec=41.50 Esec=90.00 Brecid=81 Erecid=200>
</BOUNDSET>`;
