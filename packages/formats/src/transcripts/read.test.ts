import { describe, expect, test } from "vitest";
import { cuesOf, rowsOf, TRANSCRIPTS, utf8 } from "../../test/samples.ts";
import { readTranscript } from "./read.ts";

const read = (text: string) => readTranscript(utf8(text));
const wordsOf = (text: string) => cuesOf(text)[0].words?.map(({ start, end, text }) => [start, end, text]);
const WEATHER = [
  [1, 2, "Rain fell."],
  [3, 4, "Roads shut."],
];

describe.each(Object.entries(TRANSCRIPTS))("%s", (_, text) => {
  test("gives its cues", () => expect(rowsOf(text)).toEqual(WEATHER));

  test("gives the same with a BOM, CRLF and blank lines", () => {
    expect(
      rowsOf(
        `\ufeff\r\n${text.replaceAll("\n", "\r\n\r\n").replace("unsure\r\n", "unsure").replace("second\r\n", "second")}`,
      ),
    ).toEqual(WEATHER);
  });

  if (!/^(\{|\[\{|<\?)/.test(text)) {
    test("gives the same under a title, with full-width digits", () => {
      const wide = text.replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit)));
      expect(rowsOf(`Evening news\n\n${wide}`)).toEqual(WEATHER);
    });
  }
});

describe("JSON", () => {
  test("a numeral without times gets the gap between its neighbours", () => {
    const words =
      '[{"word":"in","start":1,"end":2},{"word":"1999","score":NaN},{"word":"too","start":3,"end":4}]';
    expect(wordsOf(`{"segments":[{"start":1,"end":4,"text":"in 1999 too","words":${words}}]}`)?.[1]).toEqual([
      2,
      3,
      "1999",
    ]);
  });

  test("words that no longer match a corrected text are dropped", () => {
    expect(cuesOf(TRANSCRIPTS.whisper.replace("Rain fell.", "Snow fell."))[0]).toEqual({
      start: 1,
      end: 2,
      text: "Snow fell.",
    });
  });

  test("words beside the segments join them and take their punctuation", () => {
    const json = {
      ...JSON.parse(TRANSCRIPTS.wordsOnly),
      segments: WEATHER.map(([start, end, text]) => ({ start, end, text })),
    };
    expect(cuesOf(JSON.stringify(json)).map(({ words }) => words?.map(({ text }) => text))).toEqual([
      ["Rain", "fell."],
      ["Roads", "shut."],
    ]);
  });

  test("bare words are cut at pauses and sentence ends, but not after a title", () => {
    const words = [
      ["Dr.", 0],
      ["Wu", 1],
      ["left.", 2],
      ["新", 3],
      ["闻", 4],
      ["完", 6],
    ] as const;
    const json = { words: words.map(([word, start]) => ({ word, start, end: start + 1 })) };
    expect(cuesOf(JSON.stringify(json)).map(({ text }) => text)).toEqual(["Dr. Wu left.", "新闻", "完"]);
  });

  test("whisper.cpp's pieces become words, and punctuation takes no time", () => {
    expect(wordsOf(TRANSCRIPTS.whisperCpp)).toEqual([
      [1, 1.5, "Rain"],
      [1.5, 1.9, "fell."],
    ]);
  });

  test("FunASR's sentences keep speakers and time each character", () => {
    const sentence = {
      text: "雨，停。",
      start: 500,
      end: 900,
      spk: 0,
      timestamp: [
        [500, 700],
        [700, 900],
      ],
    };
    const text = JSON.stringify([{ sentence_info: [sentence] }]);
    expect(rowsOf(text)).toEqual([[0.5, 0.9, "雨，停。", "0"]]);
    expect(wordsOf(text)?.[1]).toEqual([0.7, 0.9, "停。"]);
  });

  test("a podcast's one-word segments become one cue", () => {
    const segments = ["Yes", ",", " ", "rain"].map((body, at) => ({
      body,
      speaker: "Host",
      startTime: at / 10,
      endTime: (at + 1) / 10,
    }));
    expect(rowsOf(JSON.stringify({ segments }))).toEqual([[0, 0.4, "Yes, rain", "Host"]]);
  });

  test.each([
    ["chinese", "zh"],
    ["en-GB", "en"],
    ["auto", undefined],
  ])("language %s is %s", (language, tag) => {
    expect(read(JSON.stringify({ language, segments: [] })).language).toBe(tag);
  });
});

describe("subtitles", () => {
  test("YouTube's rolling lines are read once, with their word times", () => {
    const text = `WEBVTT\n
00:00.000 --> 00:02.000\n\nrain<00:01.000><c> fell</c>\n
00:02.000 --> 00:02.010\nrain fell\n \n
00:02.010 --> 00:04.000\nrain fell\nroads<00:03.000><c> shut</c>\n`;
    expect(rowsOf(text)).toEqual([
      [0, 2, "rain fell"],
      [2.01, 4, "roads shut"],
    ]);
    expect(wordsOf(text)).toEqual([
      [0, 1, "rain"],
      [1, 2, "fell"],
    ]);
  });

  test("a speaker's own repeat and a spoken number are kept; short fractions are decimal", () => {
    expect(
      rowsOf("0:01,5 --> 0:02,44\nNo.\n\n0:03 --> 0:04\nNo.\n\n0:05 --> 0:06\n42\n\n0:07 --> 0:08\n[music]"),
    ).toEqual([
      [1.5, 2.44, "No."],
      [3, 4, "No."],
      [5, 6, "42"],
      [7, 8, "[music]"],
    ]);
  });

  test("a recogniser's coloured terminal output loses its colours", () => {
    expect(rowsOf(TRANSCRIPTS.whisperLog.replace("Rain", "\x1b[38;5;71mRain\x1b[0m"))).toEqual(WEATHER);
  });

  test("each voice in a cue is its own speaker", () => {
    expect(rowsOf("WEBVTT\n\n00:01.000 --> 00:02.000\n<v Host>Well?\n<v.loud Guest>Yes.")).toEqual([
      [1, 2, "Well?", "Host"],
      [1, 2, "Yes.", "Guest"],
    ]);
  });
});

describe("text", () => {
  test("lines keep their place in the file", () => {
    expect(read("One.\n\n---\n  Two  words.\n")).toEqual({
      kind: "untimed",
      lines: [
        { text: "One.", line: 0 },
        { text: "Two words.", line: 3 },
      ],
    });
  });

  test("labels in a dialogue become speakers, and hold until the next", () => {
    expect(read("主持人：你好。\n请坐。\nGuest 2: Thanks.")).toMatchObject({
      lines: [
        { text: "你好。", speaker: "主持人" },
        { text: "请坐。", speaker: "主持人" },
        { text: "Thanks.", speaker: "Guest 2" },
      ],
    });
  });

  test("a colon or a time of day in running text is left alone", () => {
    const lines = [
      "会议开幕。",
      "代表到场。",
      "他指出：雨停了。",
      "10:30 is when it ends.",
      "We met at 9:15 today.",
    ];
    expect(read(lines.join("\n"))).toEqual({
      kind: "untimed",
      lines: lines.map((text, line) => ({ text, line })),
    });
  });

  test.each([
    "Evening news\n[00:00:01] Host: Rain fell.\n[00:12:34] Guest: Roads\nshut.",
    "[00:00:01] Host: Rain fell. [00:12:34] Guest: Roads shut.",
    "00:00:01 Host: Rain fell.\n00:12:34 Guest: Roads shut.",
    "Host (00:01):\nRain fell.\n\nGuest (12:34):\nRoads shut.",
    "Host: [00:00:01] Rain fell.\nGuest: [00:12:34] Roads shut.",
    "Host  0:01\nRain fell.\n\nGuest  12:34\nRoads shut.",
  ])("reads the stamps of %j", (text) => {
    expect(rowsOf(text)).toEqual([
      [1, 754, "Rain fell.", "Host"],
      [754, expect.closeTo(754.7, 1), "Roads shut.", "Guest"],
    ]);
  });

  test("an LRC line is sung at each of its stamps", () => {
    expect(rowsOf("[00:01.00][00:05.00]la\n[00:03.00]di\n[00:06.00]")).toEqual([
      [1, 3, "la"],
      [3, 5, "di"],
      [5, 6, "la"],
    ]);
  });
});

describe("corpus formats", () => {
  test("TDT cues are cut at pause records and cluster changes", () => {
    const words = [
      [1, 3, "新闻"],
      [2, 3, "联播"],
      [3, 4, "你好"],
    ].map(
      ([start, cluster, word]) =>
        `<W recid=${start} Bsec=${start}.00 Dur=1.00 Clust=${cluster} Conf=0.9> ${word}`,
    );
    const text = `<DOCSET remarks="a b">\n<X Bsec=0.00 Dur=1.00 Conf=NA>\n${words.join("\n")}\n</DOCSET>`;
    expect(rowsOf(text)).toEqual([
      [1, 3, "新闻联播", "3"],
      [3, 4, "你好", "4"],
    ]);
    expect(read(text)).toMatchObject({ pauses: [{ start: 0, end: 1 }] });
  });

  test("TDT tokens without times are untimed sentences", () => {
    expect(read("<DOCSET>\n<W recid=1> Rain\n<W recid=2> fell.\n<W recid=3> Why?\n</DOCSET>")).toEqual({
      kind: "untimed",
      lines: [
        { text: "Rain fell.", line: 1 },
        { text: "Why?", line: 3 },
      ],
    });
  });

  test("CTM channels are speakers, merged in order of time", () => {
    expect(rowsOf("w A 5.0 1.0 late\nw B 1.0 1.0 early")).toEqual([
      [1, 2, "early", "B"],
      [5, 6, "late", "A"],
    ]);
  });

  test("overlapping Transcriber speakers share their times", () => {
    const speakers = '<Speaker id="a" name="Host"/><Speaker id="b" name="Guest"/>';
    const turn = '<Turn speaker="a b" startTime="1" endTime="2"><Who nb="1"/>yes<Who nb="2"/>007</Turn>';
    expect(rowsOf(`<Trans>${speakers}${turn}</Trans>`)).toEqual([
      [1, 2, "yes", "Host"],
      [1, 2, "007", "Guest"],
    ]);
  });
});

test.each([
  ['{"segments": [\n{"start": 1,\n"end" 2}]}', "line 3: not valid JSON"],
  [
    '{"segments": [\n{"start": 1, "text": "rain"},\n{"start": oops, "text": "more rain"}]}',
    "line 3: not valid JSON",
  ],
  ['{"segments": [\n{"start": 1', "line 2: the JSON ends too soon"],
  ['{"segments": [{"end": 1, "text": "a"}]}', "segment 1 has no start time"],
  ['{"text": "两字", "timestamp": [[0, 1]]}', "one pair of times for each word"],
  ['{"name": "a package"}', "JSON of an unknown kind, not a transcript"],
  ['{"unit": "line", "boundaries": []}', "a reference, not a transcript"],
  ["[".repeat(5000), "nested more than 64 deep"],
  [`<Trans>${"<a>".repeat(5000)}${"</a>".repeat(5000)}</Trans>`, "nested"],
  [
    '<?xml version="1.0"?>\n<!DOCTYPE Trans [<!ENTITY a "b">]>\n<Trans>&a;</Trans>',
    "line 2: XML that declares entities",
  ],
  ["<Trans>\n<Turn>\n</Trans>", "line 3: not valid XML"],
  ['<Trans>\n<Turn startTime="0">a</Turn></Trans>', "line 2: <Turn> has no valid endTime"],
  [
    "1\n00:00:01,000 --> 00:00:02,000\na\n\n2\n00:00:0x,000 --> 00:00:04,000\nb",
    "line 6: cannot read the times",
  ],
  ["a 1 1.0 1.0 one\nb 1 1.0 1.0 two", 'line 2: a second recording, "b"'],
  [TRANSCRIPTS.textgrid.slice(0, -3), "a label has no closing quote"],
  ["<DOCSET>\n<W Bsec=1.0> a", "line 2: <W> has no valid Dur"],
  [`// exported\n${TRANSCRIPTS.whisper}`, "line 2: JSON begins here"],
  [`a${"\n".repeat(20_000_001)}`, "limit of 20 million lines"],
  ["... !", "holds no words"],
])("refusal %# says why", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("whole numbers in a table are seconds where nobody could say the text in milliseconds", () => {
  const endOf = (times: string) =>
    readTranscript(utf8(`start,end,text\n${times},The new bridge opened today.\n`)).cues[0].end;
  expect([endOf("40,43"), endOf("40000,43000")]).toEqual([43, 43]);
});
