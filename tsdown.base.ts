import license from "rollup-plugin-license";
import type { UserConfig } from "tsdown";

/** Bundling strips the notices of what is inlined, so this writes them to a file. It refuses other licences. */
function thirdPartyNotices(): ReturnType<typeof license> {
  return license({
    thirdParty: {
      allow: { test: "(MIT OR ISC OR BSD-2-Clause OR BSD-3-Clause OR Apache-2.0)", failOnViolation: true },
      output: "dist/THIRD-PARTY-NOTICES.txt",
    },
  });
}

/** How every library package is built: ESM with types, for Node and browsers alike. */
export function library(overrides: UserConfig = {}): UserConfig {
  return {
    entry: ["src/index.ts"],
    platform: "neutral",
    target: "es2023",
    dts: true,
    logLevel: "warn",
    plugins: overrides.deps?.onlyBundle ? [thirdPartyNotices()] : [],
    ...overrides,
    deps: { neverBundle: [/^node:/], ...overrides.deps },
  };
}
