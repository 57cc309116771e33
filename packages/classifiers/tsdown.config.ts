import { library } from "../../tsdown.base.ts";

// ml-random-forest is inlined to shake out a `require("crypto")` that it never reaches, but browser bundlers refuse.
export default library({
  platform: "browser",
  deps: { onlyBundle: [/^ml-/, "random-js", "is-any-array", "median-quickselect"], neverBundle: ["crypto"] },
});
