// biome-ignore lint/suspicious/noExplicitAny: commander does not type the arguments that it passes on
type Action = (...args: any[]) => Promise<void>;

/** A command's code is loaded only when it runs, so that `--help` and each other command start quickly. */
export function lazily(load: () => Promise<{ run: Action }>): Action {
  return async (...args) => (await load()).run(...args);
}

export function examples(...calls: string[]): string {
  return `\nExample${calls.length > 1 ? "s" : ""}:\n${calls.map((call) => `  storyseam ${call}`).join("\n")}`;
}
