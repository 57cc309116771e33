import type { Bench } from "./bench.ts";
import { type Call, execute, storyseam } from "./programs.ts";

/** Does some work once, and gives the seconds that it took. */
export type Timing = () => number | Promise<number>;

/** Times a whole process, or a function in this one, by the wall clock. */
export function timed(work: Call | (() => unknown)): Timing {
  return async () => {
    const start = performance.now();
    await (Array.isArray(work) ? execute(work) : work());
    return (performance.now() - start) / 1000;
  };
}

/** For a peer's script that times its own work and prints the seconds. */
export function selfTimed(call: Call): Timing {
  return () => Number(execute(call).stdout);
}

/** The median of each timing. They take turns, so that a busy spell on the machine slows them alike. */
export async function sideBySide({ runs }: Pick<Bench, "runs">, ...timings: Timing[]): Promise<number[]> {
  const seconds = timings.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [at, timing] of timings.entries()) seconds[at].push(await timing());
  }
  return seconds.map((all) => {
    all.sort((a, b) => a - b);
    return (all[(runs - 1) >> 1] + all[runs >> 1]) / 2;
  });
}

/** The peak resident memory of the largest process that a call starts, by GNU time. */
export function peakMegabytes(call: Call, env?: NodeJS.ProcessEnv): number {
  const kibibytes = execute(["/usr/bin/time", "-f", "%M", ...call], env)
    .stderr.trim()
    .split("\n")
    .at(-1);
  return (Number(kibibytes) * 1024) / 1e6;
}

/** The F1 that `storyseam evaluate` gives the bundled model on a folder. */
export function evaluatedF1(folder: string, ...flags: string[]): number {
  return JSON.parse(execute(storyseam("evaluate", folder, ...flags, "--format", "json")).stdout).f1;
}
