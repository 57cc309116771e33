// Remakes the files in demo/ from demo-bulletin.js. It needs espeak-ng, ffmpeg and a build.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "../packages/core/dist/index.js";
import { STORIES } from "./demo-bulletin.js";
import { ROOT } from "./workspace.js";

/** espeak-ng writes 16-bit mono at this rate. */
const SAMPLE_RATE = 22_050;
const WAV_HEADER_BYTES = 44;
/** The shortest and longest pause before each kind of unit. */
const PAUSE_SECONDS = { clause: [0.2, 0.4], sentence: [0.5, 0.9], story: [1.3, 1.9] };

const random = seededRandom(1);
const pieces = [];
let sampleCount = 0;
const now = () => Number((sampleCount / SAMPLE_RATE).toFixed(2));

function append(bytes) {
  pieces.push(bytes);
  sampleCount += bytes.length / 2;
}

function pauseBefore(unit) {
  const [shortest, longest] = PAUSE_SECONDS[unit];
  append(Buffer.alloc(2 * Math.round(SAMPLE_RATE * (shortest + random() * (longest - shortest)))));
}

/** A newsreader starts high and loud, and sinks through each sentence and through the story. */
function speak(clause, { throughStory, throughSentence }) {
  const pitch = Math.round(62 - 18 * throughStory - 10 * throughSentence);
  const amplitude = Math.round(100 - 15 * throughStory - 10 * throughSentence);
  // The plain `cmn` voice of espeak-ng 1.51 reads many characters as English. -z leaves out the final pause.
  const voice = ["-v", "cmn-latn-pinyin", "-s", "190", "-p", pitch, "-a", amplitude, "-z"];
  append(execFileSync("espeak-ng", [...voice, "--stdout", clause]).subarray(WAV_HEADER_BYTES));
}

const segments = [];
const storyStarts = [];
for (const { text } of STORIES) {
  const sentences = text.split(/\s+/);
  for (const [at, sentence] of sentences.entries()) {
    pauseBefore(at === 0 ? "story" : "sentence");
    const start = now();
    if (at === 0) storyStarts.push(start);
    const clauses = sentence.split(/(?<=，)/);
    for (const [index, clause] of clauses.entries()) {
      if (index > 0) pauseBefore("clause");
      speak(clause, { throughStory: at / (sentences.length - 1), throughSentence: index / clauses.length });
    }
    segments.push({ start, end: now(), text: sentence });
  }
}
pauseBefore("sentence");

const path = (extension) => join(ROOT, "demo", `bulletin.${extension}`);
const writeJson = (extension, value) => writeFileSync(path(extension), `${JSON.stringify(value, null, 2)}\n`);
const rawInput = ["-f", "s16le", "-ar", SAMPLE_RATE, "-ac", "1", "-i", "-"];
execFileSync("ffmpeg", ["-v", "error", "-y", ...rawInput, "-ar", "16000", "-b:a", "24k", path("mp3")], {
  input: Buffer.concat(pieces),
});
writeJson("json", { language: "zh", segments });
writeJson("ref.json", {
  language: "zh",
  unit: "second",
  boundaries: storyStarts.slice(1),
  titles: STORIES.map(({ title }) => title),
});
