import { defineConfig } from "vitest/config";

// Apart from the tests, since these checks install from the registry.
export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ["*.check.ts"],
    globalSetup: ["../../testing/global-setup.ts", "pack.ts"],
    testTimeout: 600_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
  },
});
