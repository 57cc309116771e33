import license from "rollup-plugin-license";
import { library } from "../../tsdown.base.ts";

// natural and opencc-js are large and slow to load whole, so the few files that are used are bundled.
export default library({
  entry: ["src/index.ts", "src/tones/index.ts"],
  deps: { onlyBundle: ["natural", "stopwords-iso", "opencc-js"] },
  // Unless told, a neutral build ignores `main`, and leaves the German stop list as a broken import.
  inputOptions: { resolve: { mainFields: ["main"] } },
  plugins: [license({ thirdParty: { output: "dist/THIRD-PARTY-NOTICES.txt" } })],
  // The licence of OpenCC's dictionaries, which is not that of its code.
  copy: [{ from: "node_modules/opencc-js/THIRD_PARTY_LICENSES.md", rename: "OPENCC-DATA-LICENSE.md" }],
});
