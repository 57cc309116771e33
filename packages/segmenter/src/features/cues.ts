// Learned phrases belong to one kind of speech. These classes of discourse markers are the same in every kind and
// in both languages, so what a model learns of them carries over to lectures and videos, which no corpus has.
import type { Wording } from "../wording.ts";
import { type Columns, column, shifted } from "./columns.ts";

const SENTENCE_WORDS = 20;

/** A pattern for a list of patterns, which a comma and a space part. */
const anyOf = (phrases: string) => `(?:${phrases.split(/,\s+/).join("|")})`;

/** Each class in one language. The first three are looked for at a sentence's start, and the rest anywhere in it. */
type Markers = Record<
  "resumes" | "joins" | "refersBack" | "announces" | "counts" | "concludes" | "greets",
  string
>;

const INTENDS = `let's, let us, let me, (i|we) (want|would like|need) to, (i|we)'d like to, (i|we)'ll, time to,
  (i'm|we're|are|am) (going to|gonna)`;
const TAKES_UP = `talk, look, turn, move, start, begin, discuss, go on, go back, get into, dive, dig, jump, switch,
  consider, see how, introduce, step back`;

const ENGLISH: Markers = {
  resumes: `(and |so |but )?(now|okay|ok|all right|alright|anyway|anyways|meanwhile), so let's, right so, well let's`,
  joins: `because, which, or, and then, and so, but then, also, then, that is, i mean, in other words, for example,
    for instance, in fact, instead, however, otherwise, therefore, thus, like, yeah, yes, no, exactly`,
  refersBack: `(and |but |so )?(it|it's|its|he|he's|his|she|she's|her|they|they're|their|these|those|that|that's|this|such)`,
  announces: `${anyOf(INTENDS)}( \\S+)?( \\S+)? ${anyOf(TAKES_UP)}, mov(e|ing) on, brings? (us|me) to, speaking of,
    turning to, (what|how) about, before (we|i), up next, next up, in other news`,
  counts: `^(and |so |now |okay )*(next|first|second|third|finally|lastly|another), number (one|two|three|four|five|\\d),
    (next|first|second|third|last|final|another) (thing|one|topic|question|step|part|point|example|item|way|idea|section|problem)`,
  concludes: `that's (it|all|how|why|the), to (sum|summarize|summarise|recap), in (short|summary|conclusion), so much for,
    so there you, (with|given) (all )?(of )?(that|this), now that (we|you), so far, any questions, makes? sense`,
  greets: `welcome, thanks? (you )?for (watching|listening|joining), sponsor(ed)?, brought to you, in this (video|episode|lecture), today`,
};

const MANDARIN: Markers = {
  resumes: `好的?(那|我们|接|下|现在|所以|这), 好了, 好$, ok, 那么?(我们|咱们|现在|接|下面|最后|今天), 现在, 另外`,
  joins: `因为, 所以, 而且, 但是?, 就是, 也就是, 比如, 例如, 或者, 然后, 而, 同时, 此外, 其中, 因此, 于是, 否则, 对, 是的, 没错, 嗯`,
  refersBack: `(那|而|但)?(他|她|它|这|该|其[^实]|那[个些样种])`,
  announces: `接下来, 下面(我|咱|就|来|是|请|再), (我们|咱们).{0,4}(来|再|先|要|开始|继续).{0,2}(看|讲|聊|说|谈|介绍|讨论|学习),
    (讲|聊|说|谈|介绍|讨论)一(下|讲|聊|说|谈), 聊聊, 说说, 谈谈, 讲讲, [说讲聊谈提]到, 进入.{0,4}(话题|部分|环节), 来看看?`,
  counts: `(第[一二三四五六七八九\\d]|下一|最后一|另外?一|还有一)个?(个|部分|点|节|步|种|问题|话题), ^(那么?)?(首先|其次|最后|再来)`,
  concludes: `以上就?是, 这就是, 总之, 总结, 总的来说, [讲说聊看]完, 到这里?, 刚才, 刚刚, 前面.{0,4}[讲说介], 有没有问题`,
  greets: `大家好, 欢迎, 感谢.{0,4}收[听看], 谢谢大家, 今天, 这一?[节堂期]`,
};

function compile(markers: Markers, edge: string): [string, RegExp][] {
  return Object.entries(markers).map(([name, phrases], index) => [
    name,
    new RegExp(`${index < 3 ? "^" : edge}${anyOf(phrases)}${edge}`),
  ]);
}

const LANGUAGES = new Map([
  ["en", { markers: ENGLISH, joiner: " ", edge: "\\b" }],
  ["zh", { markers: MANDARIN, joiner: "", edge: "" }],
]);

/** Which classes of marker the sentence at each candidate holds, and those beside it. */
export function cueFeatures({ language, tokens, tokensPerWord }: Wording, places: Int32Array): Columns {
  const known = LANGUAGES.get(language);
  if (!known) return {};
  const { ids, forms } = tokens;
  const sentences = Array.from(places, (place, row) => {
    const length = Math.min(
      Math.max((places[row + 1] ?? Infinity) - place, 4),
      SENTENCE_WORDS * tokensPerWord,
    );
    let sentence = forms[ids[place]];
    for (let token = place + 1; token < Math.min(place + length, ids.length); token++)
      sentence += known.joiner + forms[ids[token]];
    return sentence;
  });
  const columns: Columns = {};
  for (const [name, pattern] of compile(known.markers, known.edge)) {
    const here = column(places.length, (row) => Number(pattern.test(sentences[row])));
    columns[`cue.${name}`] = here;
    columns[`cue.${name}Next`] = shifted(here, 1);
    if (name === "announces" || name === "concludes") columns[`cue.${name}Before`] = shifted(here, -1);
  }
  return columns;
}
