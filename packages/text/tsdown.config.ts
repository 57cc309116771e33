import { library } from "../../tsdown.base.ts";

// natural and opencc-js are large and slow to load whole, so the few files that are used are bundled.
export default library({ deps: { onlyBundle: ["natural", "stopwords-iso", "opencc-js"] } });
