// Runs the ordinary CLI on the bulletin in demo/, wherever in the checkout it is called from.
import { ROOT } from "./workspace.js";

process.env.INIT_CWD = ROOT;
process.argv.splice(2, 0, "segment", "demo/bulletin.mp3");
await import("./storyseam.js");
