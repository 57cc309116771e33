const LETTER = /[\p{L}\p{N}]/u;
const SENTENCE_END = /[.!?。！？…]["'”’」』)）]{0,3}$/;
const ABBREVIATION = /^(?:Mrs?|Ms|Dr|Prof|St|vs|\p{Lu}|(?:\p{L}\.){1,4}\p{L})\.$/u;

/** Whether a text holds a letter or a digit. */
export function hasLetter(text: string): boolean {
  return LETTER.test(text);
}

/** Whether two texts differ only in case, spaces and punctuation. */
export function haveSameLetters(one: string, other: string): boolean {
  const letters = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  return one.trim() === other.trim() || letters(one) === letters(other);
}

/** The text with each run of spaces, line breaks and control characters made one space. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, " ").trim();
}

/** Whether a UTF-16 unit is Chinese or Japanese script or punctuation, which take no spaces. */
export function isUnspaced(code: number): boolean {
  return (code >= 0x2e80 && code < 0xa000) || (code >= 0xd840 && code < 0xe000) || code >= 0xf900;
}

/** Words as running text, with no space between Chinese ones. */
export function joinWords(words: { text: string }[]): string {
  let joined = "";
  let previous = "";
  for (const { text } of words) {
    const unspaced = takesNoSpace(previous.at(-1) ?? "", text.charAt(0));
    joined += previous === "" || unspaced ? text : ` ${text}`;
    previous = text;
  }
  return joined;
}

/** Chinese shares its quotation marks with English. */
function takesNoSpace(left: string, right: string): boolean {
  if (isUnspaced(left.charCodeAt(0))) return isUnspaced(right.charCodeAt(0)) || right === "“";
  return left === "”" && isUnspaced(right.charCodeAt(0));
}

export function endsSentence(word: string): boolean {
  return SENTENCE_END.test(word) && !ABBREVIATION.test(word);
}

/** Roughly how long a text takes to say: 4.5 Chinese characters a second, or 15 others. */
export function speakingSeconds(text: string): number {
  let seconds = 0;
  for (let at = 0; at < text.length; at++) seconds += isUnspaced(text.charCodeAt(at)) ? 1 / 4.5 : 1 / 15;
  return seconds;
}

/** Chinese input methods type full-width digits, in times as well as in words. */
export function withPlainDigits(text: string): string {
  return text.replace(/[０-９]|(?<=[\d０-９])．(?=[\d０-９])/g, (digit) => digit.normalize("NFKC"));
}
