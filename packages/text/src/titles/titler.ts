import type { Terms } from "../terms.ts";
import { Mark } from "../tokens.ts";
import { quote, type TokenizedTexts } from "./quote.ts";

/** What a stretch of text is about. The title is empty where the stretch has no words. */
export interface Heading {
  title: string;
  keywords: string[];
}

/** Names stretches of one text. */
export class Titler {
  readonly #text: TokenizedTexts;

  constructor(text: TokenizedTexts & { terms: Terms; language: string }) {
    this.#text = text;
  }

  /** A heading for the tokens between each edge and the next: their opening words. */
  headings(edges: readonly number[]): Heading[] {
    const { marks } = this.#text.tokens;
    return edges.slice(1).map((end, index) => {
      const from = edges[index];
      let to = Math.min(from + 4, end);
      while (to < Math.min(end, from + 16) && marks[to - 1] === Mark.none) to++;
      return { title: quote(this.#text, from, to), keywords: [] };
    });
  }
}
