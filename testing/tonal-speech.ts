import { seededRandom } from "../packages/core/src/index.ts";
import { joined, mixed, noise, silence, tone } from "./signals.ts";

/** For tones 1 to 4: characters with one reading, the pitch in semitones, and how it moves through the syllable. */
const TONES = [
  { characters: "天山高风", level: 4, slope: 2 },
  { characters: "人民河王", level: -1, slope: 5 },
  { characters: "水海马手", level: -4, slope: -3 },
  { characters: "电路树日", level: 1.5, slope: -6 },
];
const SYLLABLE_SECONDS = 0.2;
const CONSONANT_SECONDS = 0.05;
/** A story ends half this far under the speaker's usual pitch, and the next begins as far over. */
const RESET_SEMITONES = 2.5;

/**
 * Utterances of three tonal syllables. Only a pitch reset, smaller than the tones' own differences, marks a story:
 * pauses are drawn alike everywhere, unless `storyPauseSeconds` is given.
 */
export function tonalSpeech(seed, { utteranceCount = 60, storyPauseSeconds = 0 } = {}) {
  const random = seededRandom(seed);
  const draw = (count) => Math.floor(random() * count);
  const usualHz = 100 + 130 * random();
  const opensStory = (utterance) => utterance % 5 === 0;
  const parts = [silence(0.5)];
  const [cues, pauses, boundaries] = [[], [], []];
  let centiseconds = 50;
  const now = () => centiseconds / 100;
  const add = (samples, seconds) => {
    parts.push(samples);
    centiseconds += Math.round(seconds * 100);
  };
  for (let utterance = 0; utterance < utteranceCount; utterance++) {
    if (utterance > 0 && opensStory(utterance)) boundaries.push(now());
    const shifts = [opensStory(utterance) ? 0.5 : 0, 0, opensStory(utterance + 1) ? -0.5 : 0];
    // The first tone in the middle keeps third tones apart.
    const words = [draw(4), 0, draw(4)].map((number, at) => {
      const { characters, level, slope } = TONES[number];
      const middle = level + shifts[at] * RESET_SEMITONES + 0.6 * (random() - 0.5);
      const f0Hz = (time) => usualHz * 2 ** ((middle + slope * (time / SYLLABLE_SECONDS - 0.5)) / 12);
      const amplitude = (time) => 0.2 * Math.sin((Math.PI * time) / SYLLABLE_SECONDS) ** 0.4;
      if (at > 0) add(silence(CONSONANT_SECONDS), CONSONANT_SECONDS);
      const start = now();
      add(tone(SYLLABLE_SECONDS, f0Hz, { amplitude, harmonics: [1, 2, 3] }), SYLLABLE_SECONDS);
      return { text: characters[draw(4)], start, end: now() };
    });
    cues.push({ start: words[0].start, end: now(), text: words.map(({ text }) => text).join(""), words });
    const seconds = (opensStory(utterance + 1) && storyPauseSeconds) || (30 + draw(20)) / 100;
    add(silence(seconds), seconds);
    pauses.push({ start: words[2].end, end: now() });
  }
  return {
    samples: mixed(joined(...parts), noise(1, 0.0005)),
    transcript: { kind: "timed", cues },
    pauses,
    reference: { unit: "second", boundaries },
  };
}
