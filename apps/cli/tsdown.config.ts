import license from "rollup-plugin-license";
import { defineConfig } from "tsdown";

// Development dependencies are inlined, since Node takes far longer to find and load many files than a few.
export default defineConfig({
  entry: ["src/storyseam.ts", "src/workers/*.ts"],
  platform: "node",
  target: "node20",
  fixedExtension: false,
  dts: false,
  logLevel: "warn",
  copy: { from: "../dashboard/dist", to: "dist", rename: "dashboard" },
  deps: { onlyBundle: false },
  // From source, a package can be cut between commands. Built, it is one module that all of them would load.
  inputOptions: { resolve: { conditionNames: ["storyseam-source", "node", "import", "default"] } },
  // Each file costs time to load, so all that `--help` needs is one, and all that audio alone needs is another.
  outputOptions: {
    codeSplitting: {
      groups: [
        { name: "start", test: /src[\\/](program|terminal)\.ts$|core[\\/]src[\\/]error\.ts$/, priority: 1 },
        { name: "segment", test: /commands[\\/]segment\.ts$/ },
      ],
    },
  },
  // Names stay, for the stack traces of --debug.
  minify: { compress: false, mangle: false, codegen: { removeWhitespace: true } },
  plugins: [
    license({
      thirdParty: {
        allow: { test: "(MIT OR ISC OR BSD-2-Clause OR BSD-3-Clause OR Apache-2.0)", failOnViolation: true },
        output: "dist/THIRD-PARTY-NOTICES.txt",
      },
    }),
  ],
});
