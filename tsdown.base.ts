import type { UserConfig } from "tsdown";

/** How every library package is built: ESM with types, for Node and browsers alike. */
export function library(overrides: UserConfig = {}): UserConfig {
  return {
    entry: ["src/index.ts"],
    platform: "neutral",
    target: "es2023",
    dts: true,
    logLevel: "warn",
    ...overrides,
    deps: { neverBundle: [/^node:/], ...overrides.deps },
  };
}
