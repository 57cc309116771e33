import { formHashes, type HashWeights } from "../features/phrases.ts";
import { likeness } from "../routing.ts";
import { quantile } from "../sorted.ts";
import type { Wording } from "../wording.ts";
import { quantised } from "./phrases.ts";

/** Only common tokens count, so that a profile holds a way of speaking more than its subjects. */
const TOKENS_PER_CORPUS = 400;

/** For each corpus of a language, the log of how much more it uses each common token than the corpora do on average. */
export function learnProfiles(corpora: readonly (readonly Wording[])[]): HashWeights[] {
  const shares = corpora.map(tokenShares);
  const common = new Set(
    shares.flatMap((own) =>
      [...own]
        .sort((a, b) => b[1] - a[1])
        .slice(0, TOKENS_PER_CORPUS)
        .map(([hash]) => hash),
    ),
  );
  const shareIn = (own: Map<number, number>, hash: number) => (own.get(hash) ?? 0) + 2e-5;
  const meanShare = (hash: number) =>
    shares.reduce((total, own) => total + shareIn(own, hash), 0) / shares.length;
  return shares.map((own, corpus) => {
    const profile = quantised(
      new Map([...common].map((hash) => [hash, Math.log(shareIn(own, hash) / meanShare(hash))])),
      0,
    );
    const typical = quantile(
      corpora[corpus].map((wording) => likeness(wording, profile)),
      0.5,
    );
    // A language's only corpus has nothing to be told from.
    return typical > 1e-3 ? { ...profile, scale: profile.scale / typical } : quantised(new Map(), 1);
  });
}

/** The likeness that nineteen in twenty of a corpus's own texts reach. */
export function leastLikeness(wordings: readonly Wording[], profile: HashWeights): number {
  return quantile(
    wordings.map((wording) => likeness(wording, profile)),
    0.05,
  );
}

function tokenShares(wordings: readonly Wording[]): Map<number, number> {
  const shares = new Map<number, number>();
  for (const wording of wordings) {
    const { ids, forms } = wording.tokens;
    const counts = new Int32Array(forms.length);
    for (const id of ids) counts[id]++;
    for (const [id, hash] of formHashes(wording).entries()) {
      shares.set(hash, (shares.get(hash) ?? 0) + counts[id] / ids.length / wordings.length);
    }
  }
  return shares;
}
