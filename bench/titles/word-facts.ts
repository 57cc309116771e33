import { logit } from "@storyseam/classifiers";
import { hashWord, listedWords } from "../../packages/text/src/titles/roles.ts";
import { Gap } from "../../packages/text/src/titles/word-starts.ts";
import { packWordTable, UNKNOWN_WORD, type WordFacts } from "../../packages/text/src/titles/word-table.ts";
import type { TitledText, Words } from "../../packages/text/src/titles/words.ts";

/** A recording to learn from. A story's title is a list of units, and its edges are tokens. */
export interface Example {
  text: TitledText;
  stories: { title: string[]; from: number; to: number }[];
}

const MOST_WORDS: Record<string, number> = { zh: 22_000, en: 7000 };
const LEAST_RECORDINGS = 3;
const DETERMINERS = new Set("the a an your my our their of 的 个 一个 这个 那个 这种 一些 这些".split(" "));
/** The platform's dictionary has such pairs as 我是 and 的人, which would hide their grammar words. */
const FALSE_WORD = /^(?:[很的].+|[我你他她它也这那都就][是的在也就都会要有想说不能对还].*|[^目]+[的了是])$/;

export function spelling({ tokens }: TitledText, { starts }: Words, word: number): string {
  let spelled = "";
  for (let token = starts[word]; token < starts[word + 1]; token++)
    spelled += ` ${tokens.forms[tokens.ids[token]]}`;
  return `${spelled} `;
}

/** A title as `spelling` gives words, so that `includes` finds whole ones. */
export const spelledTitle = (title: string[]): string => ` ${title.join(" ")} `;

/** Counts how each word is used, and packs the commonest into a table. */
export function learnWordTable(
  language: string,
  examples: Example[],
  wordsOf: (example: Example) => Words,
): string {
  const blank = { count: 0, recordings: 0, closes: 0, named: 0, stories: 0, titles: 0 };
  const tallies = new Map<number, typeof blank & { word: string }>();
  const all = { ...blank };
  const keys = Object.keys(blank) as (keyof typeof blank)[];
  for (const example of examples) {
    const words = wordsOf(example);
    const { entries, ids, gaps, starts } = words;
    const own: (typeof blank & { word: string; spelled: string })[] = [];
    const titles = example.stories.map(({ title }) => spelledTitle(title));
    let story = 0;
    const lastStory = new Int32Array(entries.length).fill(-1);
    for (let word = 0; word < ids.length; word++) {
      const id = ids[word];
      if (!own[id]) {
        const spelled = spelling(example.text, words, word);
        own[id] = {
          count: 0,
          recordings: 1,
          closes: 0,
          named: 0,
          stories: 0,
          titles: 0,
          spelled,
          word: spelled.replaceAll(" ", ""),
        };
      }
      own[id].count++;
      if (gaps[word + 1] >= Gap.clause) own[id].closes++;
      if (gaps[word] < Gap.clause && DETERMINERS.has(own[ids[word - 1]].word)) own[id].named++;
      while (starts[word] >= example.stories[story].to) story++;
      const { title } = example.stories[story];
      if (lastStory[id] === story || title.length === 0) continue;
      lastStory[id] = story;
      own[id].stories++;
      if (titles[story].includes(own[id].spelled)) own[id].titles++;
    }
    for (const [id, { hash }] of entries.entries()) {
      const tally = tallies.get(hash) ?? { ...blank, word: own[id].word };
      tallies.set(hash, tally);
      for (const key of keys) {
        tally[key] += own[id][key];
        all[key] += own[id][key];
      }
    }
  }

  const listed = new Set(listedWords(language).map(([word]) => hashWord(word)));
  const usual = all.titles / all.stories;
  const kept = [...tallies]
    .filter(
      ([hash, { word, recordings }]) =>
        listed.has(hash) || (recordings >= LEAST_RECORDINGS && !FALSE_WORD.test(word)),
    )
    .sort(([, a], [, b]) => b.count - a.count)
    .slice(0, MOST_WORDS[language]);
  const facts = new Map<number, WordFacts>([...listed].map((hash) => [hash, { ...UNKNOWN_WORD, bits: 13 }]));
  for (const [hash, { count, closes, named, stories, titles }] of kept) {
    facts.set(hash, {
      bits: Math.log2(all.count / count),
      titleOdds: logit((titles + 1.5) / (stories + 1.5 / usual)) - logit(usual),
      closing: (closes + 4 * UNKNOWN_WORD.closing) / (count + 4),
      naming: (named + 4 * UNKNOWN_WORD.naming) / (count + 4),
    });
  }
  return packWordTable(facts);
}
