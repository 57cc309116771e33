import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  oxc: { jsx: { importSource: "preact" } },
  build: { license: { fileName: "THIRD-PARTY-NOTICES.md" }, modulePreload: false },
});
