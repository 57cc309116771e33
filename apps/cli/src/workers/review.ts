import { runTask } from "@storyseam/archive/review";

await runTask();
