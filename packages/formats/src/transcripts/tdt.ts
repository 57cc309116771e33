import type { TimeSpan, Transcript, UntimedTranscript } from "@storyseam/core";
import { toMillisecond } from "../syntax/clock.ts";
import { endsSentence, hasLetter, joinWords, oneLine } from "../syntax/prose.ts";
import { parseTdt, type TdtRecord, tdtNumber } from "../syntax/tdt.ts";
import { cueOfWords, runsOf, timedTranscript } from "./cues.ts";
import { wordsOfTokens } from "./words.ts";

/** A TDT token file. A cue is what one speaker cluster says between two pause records. */
export function readTdtTokens(text: string): Transcript {
  const records = parseTdt(text).filter((record) => record.tag === "W" || isPause(record));
  if (!records.some(({ attributes }) => attributes.has("bsec"))) return untimedTokens(records);

  const runs = runsOf(
    records,
    (record, previous) => isPause(record) || isPause(previous) || clusterOf(record) !== clusterOf(previous),
  );
  const cues = runs
    .filter(([first]) => !isPause(first))
    .flatMap((run) => {
      const words = wordsOfTokens(run.map((record) => ({ ...spanOf(record), text: record.text })));
      return words.length > 0 ? [cueOfWords(words, clusterOf(run[0]))] : [];
    });
  return { ...timedTranscript(cues), pauses: records.filter(isPause).map(spanOf) };
}

/** The 1998 draft has `<SIL>` for `<X>`. */
function isPause({ tag }: TdtRecord): boolean {
  return tag === "X" || tag === "SIL";
}

function clusterOf({ attributes }: TdtRecord): string | undefined {
  const cluster = attributes.get("clust");
  return cluster === "NA" ? undefined : cluster;
}

function spanOf(record: TdtRecord): TimeSpan {
  const start = tdtNumber(record, "Bsec");
  return { start, end: toMillisecond(start + tdtNumber(record, "Dur")) };
}

/** A line is a sentence, or a word where there is no punctuation. Word `n` is on line `n`, under `<DOCSET>`. */
function untimedTokens(records: TdtRecord[]): UntimedTranscript {
  const isPunctuated = records.some(({ text }) => endsSentence(text));
  const lines = runsOf(records, (_, previous) => !isPunctuated || endsSentence(previous.text))
    .map((run) => ({ text: oneLine(joinWords(run)), line: run[0].line }))
    .filter(({ text }) => hasLetter(text));
  return { kind: "untimed", lines };
}
