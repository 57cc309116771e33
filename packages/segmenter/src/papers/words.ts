import { StoryseamError, type Transcript, type Word } from "@storyseam/core";
import { isUnspaced } from "@storyseam/text";

/** No word runs on across a pause this long. */
const PAUSE_SECONDS = 0.1;
/** `Intl.Segmenter` takes quadratic time on Node 20. */
const LONGEST_PIECE = 200;
/** Even in Chinese cut into words, about half are one character. */
const CHARACTER_SHARE = 0.9;

/** A transcript's words in order of time. Where it times single Chinese characters, they are grouped into words. */
export function timedWords(transcript: Transcript | undefined): Word[] {
  const given = transcript?.kind === "timed" ? transcript.cues.flatMap(({ words = [] }) => words) : [];
  if (given.length === 0) {
    const lack = transcript ? "the transcript has no word times" : "there is no transcript";
    throw new StoryseamError(`${lack}, and this recipe needs the times of each word`);
  }
  const words = given
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text))
    .sort((a, b) => a.start - b.start)
    .filter(({ start }, at, sorted) => start !== sorted[at - 1]?.start);
  const unspaced = words.filter(({ text }) => isUnspaced(text));
  const single = unspaced.filter(({ text }) => !/\p{L}\p{L}/u.test(text));
  return single.length > CHARACTER_SHARE * unspaced.length ? groupCharacters(words) : words;
}

function groupCharacters(characters: Word[]): Word[] {
  const segmenter = new Intl.Segmenter("zh", { granularity: "word" });
  const words: Word[] = [];
  for (const piece of piecesOf(characters)) {
    const segments = segmenter.segment(piece.map(({ text }) => text).join(""));
    const wordStarts = new Set(Array.from(segments, ({ index }) => index));
    let offset = 0;
    for (const { text, start, end } of piece) {
      if (wordStarts.has(offset) || !isUnspaced(text)) words.push({ text: "", start, end });
      words[words.length - 1].text += text;
      words[words.length - 1].end = end;
      offset += text.length;
    }
  }
  return words;
}

function piecesOf(characters: Word[]): Word[][] {
  const pieces: Word[][] = [[]];
  for (const [at, character] of characters.entries()) {
    const followsPause = at > 0 && character.start - characters[at - 1].end >= PAUSE_SECONDS;
    if (followsPause || pieces[pieces.length - 1].length === LONGEST_PIECE) pieces.push([]);
    pieces[pieces.length - 1].push(character);
  }
  return pieces;
}
