import learned from "./learned.json" with { type: "json" };
import { margin, type Ranker, styleOf, type TitleModel } from "./model.ts";
import { type Phrase, phraseFeatures, type StoryWords, shortlistPhrases } from "./phrases.ts";
import { lastAtMost, quote } from "./quote.ts";
import { Role } from "./roles.ts";
import { findTopicalWords, type TopicalWord } from "./topical-words.ts";
import { findWords, type TitledText, type Words } from "./words.ts";

/** What a stretch of text is about. The title is empty where the stretch has no words of its own to give. */
export interface Heading {
  title: string;
  keywords: string[];
}

interface Weighed {
  to: number;
  ranked: Phrase[];
  keywords: string[];
}

/** A phrase as a title, with what tells it from other titles. */
interface Worded {
  title: string;
  folded: string;
  stems: number[];
}

const MODEL: TitleModel = learned;
const KEYWORD_COUNT = 5;
/** How much reading well counts beside the ranker's log-odds. */
const AWKWARDNESS_WEIGHT = 1;
/** A title that has more than this share of its content in common with its neighbour's is too like it. */
const MOST_SHARED = 0.6;
const LONGEST_TITLE = 120;

/** Names stretches of one text, with phrases taken from them. Making one reads the whole text, so keep it. */
export class Titler {
  readonly #text: TitledText;
  readonly #words: Words;
  readonly #ranker: Ranker;
  readonly #chances: Float32Array;
  /** The latest stretch from each first word. After an edit, most stories are the same as before. */
  readonly #weighed = new Map<number, Weighed>();
  readonly #wordings = new WeakMap<Phrase, Worded>();

  constructor(text: TitledText) {
    this.#text = text;
    this.#words = findWords(text, MODEL.tables[text.language] ?? "");
    this.#ranker = MODEL.rankers[styleOf(this.#words, text.language)];
    this.#chances = new Float32Array(this.#words.stemCounts.length);
  }

  /** A heading for the tokens between each edge and the next. No title repeats another, or the one above them. */
  headings(edges: readonly number[], parentTitle = ""): Heading[] {
    const { starts } = this.#words;
    const wordEdges = edges.map((token) => lastAtMost(starts, token));
    const used = new Set([parentTitle.toLowerCase()]);
    let previous: number[] = [];
    return wordEdges.slice(1).map((to, index) => {
      const { ranked, keywords } = this.#weigh(wordEdges[index], to);
      const isFresh = (phrase: Phrase) => {
        const { title, folded } = this.#worded(phrase);
        return title.length <= LONGEST_TITLE && !used.has(folded);
      };
      const isDistinct = (phrase: Phrase) => {
        const { stems } = this.#worded(phrase);
        const shared = stems.filter((stem) => previous.includes(stem)).length;
        return shared <= MOST_SHARED * Math.max(stems.length, previous.length);
      };

      const best = ranked.find((phrase) => isDistinct(phrase) && isFresh(phrase)) ?? ranked.find(isFresh);
      const { title, folded, stems } = best ? this.#worded(best) : { title: "", folded: "", stems: [] };
      used.add(folded);
      previous = stems;
      return { title, keywords: [...keywords] };
    });
  }

  #weigh(from: number, to: number): Weighed {
    const known = this.#weighed.get(from);
    if (known?.to === to) return known;
    const story = { from, to, chances: this.#chances };
    const topical = weighWords(this.#words, story, this.#ranker.words);
    const weighed = { to, ranked: this.#rankPhrases(story), keywords: this.#keywords(topical) };
    this.#weighed.set(from, weighed);
    return weighed;
  }

  #rankPhrases(story: StoryWords): Phrase[] {
    return shortlistPhrases(this.#words, this.#text.tokens, story)
      .map((phrase) => ({
        phrase,
        score:
          margin(this.#ranker.phrases, phraseFeatures(this.#words, story, phrase)) -
          AWKWARDNESS_WEIGHT * phrase.awkwardness,
      }))
      .sort((a, b) => b.score - a.score)
      .map(({ phrase }) => phrase);
  }

  #worded(phrase: Phrase): Worded {
    const known = this.#wordings.get(phrase);
    if (known) return known;
    const title = this.#titleOf(phrase);
    const worded = { title, folded: title.toLowerCase(), stems: this.#stemsOf(phrase) };
    this.#wordings.set(phrase, worded);
    return worded;
  }

  #titleOf({ from, to, isQuestion }: Phrase): string {
    const { starts } = this.#words;
    const quoted = quote(this.#text, starts[from], starts[to]);
    if (["zh", "ja"].includes(this.#text.language)) return isQuestion ? `${quoted}？` : quoted;
    // A word such as "iPhone" or "i18n" keeps its spelling.
    const title = quoted.replace(/^[a-zà-öø-ÿа-я](?![^ ]*[A-Z\d.])/, (letter) => letter.toUpperCase());
    return isQuestion ? `${title}?` : title;
  }

  #stemsOf({ from, to }: Phrase): number[] {
    const { entries, ids } = this.#words;
    const content = Array.from(ids.subarray(from, to), (id) => entries[id]).filter(
      ({ role }) => role === Role.content,
    );
    return [...new Set(content.map(({ stem }) => stem))];
  }

  #keywords(topical: TopicalWord[]): string[] {
    const { entries, ids, starts } = this.#words;
    const best: { first: number; score: number }[] = [];
    for (const { first, count } of topical) {
      const { stem, bits, naming, isSlight } = entries[ids[first]];
      // A keyword is a noun that recurs, and not one of the commonest.
      const score =
        this.#chances[stem] * Math.min(naming + 0.03, 0.2) * Math.min(count, 3) * Math.min(bits, 13) ** 3;
      if (isSlight || score <= (best[KEYWORD_COUNT - 1]?.score ?? 0)) continue;
      best[Math.min(best.length, KEYWORD_COUNT - 1)] = { first, score };
      best.sort((a, b) => b.score - a.score);
    }
    return best
      .map(({ first }) => quote(this.#text, starts[first], starts[first + 1]))
      .filter(({ length }) => length <= LONGEST_TITLE);
  }
}

/** Finds the story's topical words, and sets each one's chance of being in the title. */
export function weighWords(words: Words, story: StoryWords, weights: readonly number[]): TopicalWord[] {
  const topical = findTopicalWords(words, story.from, story.to);
  for (const { first, features } of topical)
    story.chances[words.entries[words.ids[first]].stem] = 1 / (1 + Math.exp(-margin(weights, features)));
  return topical;
}
