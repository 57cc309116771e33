/** Where long work tells of itself. */
export interface Reporting {
  /** One line for the user that is no result: a file that was chosen or passed over, or a warning. */
  onNote?: (note: string) => void;
  /** The share done, from 0 to 1, of a task such as `Reading`. */
  onProgress?: (fraction: number, task: string) => void;
}

/** The same options for one of several equal steps, whose progress counts towards the whole. */
export function forStep<Options extends Reporting>(
  options: Options,
  step: number,
  stepCount: number,
): Options {
  const { onProgress } = options;
  onProgress?.(step / stepCount, "Reading");
  return { ...options, onProgress: (fraction, task) => onProgress?.((step + fraction) / stepCount, task) };
}

const MOST_LISTED = 5;

/** The first few items, and how many more there are. */
export function shortList(items: readonly string[]): string {
  const rest = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
