import { defineConfig } from "vitest/config";

export default defineConfig({
  // Packages see each other's source, so a test needs no rebuild after an edit.
  ssr: { resolve: { conditions: ["storyseam-source"] } },
  test: {
    include: ["{packages,apps}/*/{src,test}/**/*.test.ts", "scripts/*.test.ts"],
    globalSetup: "testing/global-setup.ts",
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
