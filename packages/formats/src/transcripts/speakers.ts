import { isUnspaced } from "../syntax/prose.ts";

interface Spoken {
  text: string;
  speaker?: string;
}

/** Up to four capitalised words, or a short Chinese name or role, perhaps numbered. */
const SPEAKER_NAME = String.raw`\p{Lu}[\p{L}\d_.'’-]{0,24}(?: [\p{Lu}\d#][\p{L}\d_.'’-]{0,24}){0,3}|\p{sc=Han}[\p{sc=Han}·]{0,5} ?[A-Z\d]{0,2}`;

const LABEL = new RegExp(
  `^(?:>> ?|- ?)?(?:\\*\\*)?(${SPEAKER_NAME})(?:\\*\\*)?(?::(?:\\*\\*)?(?![!-~])|：) ?`,
  "u",
);

/**
 * Moves `Name:` labels out of the text; a label holds until the next. A colon also ends "他指出：" and
 * "Note:", so only a file that is laid out as a dialogue loses its labels. Capitals always mark one.
 */
export function withSpeakerLabels<Item extends Spoken>(items: Item[]): Item[] {
  if (items.some(({ speaker }) => speaker)) return items;
  const labels = items.map(({ text }) => LABEL.exec(text));
  const counts = new Map<string, number>();
  for (const label of labels) if (label) counts.set(label[1], (counts.get(label[1]) ?? 0) + 1);
  if (counts.size === 0) return items;

  const labelled = labels.filter(Boolean).length;
  const isMostlyLabelled = labelled >= 2 && labelled >= items.length / 2;
  // The second item may be the first spoken one, under a title.
  const isDialogue = labelled >= 2 && (labels[0] || labels[1] || labelled >= items.length / 5);
  const isSpeaker = (name: string) =>
    isMostlyLabelled ||
    (isUnspaced(name.charCodeAt(0))
      ? isDialogue && (counts.get(name) ?? 0) >= 2
      : isDialogue || /^[A-Z]{3}[^a-z]*$/.test(name));

  let speaker: string | undefined;
  return items.map((item, index) => {
    const label = labels[index];
    if (!label || !isSpeaker(label[1])) return speaker && isDialogue ? { ...item, speaker } : item;
    speaker = label[1].trim();
    return { ...item, text: item.text.slice(label[0].length), speaker };
  });
}
