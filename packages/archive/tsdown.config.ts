import { library } from "../../tsdown.base.ts";

export default library({ entry: ["src/index.ts", "src/review/index.ts", "src/batch/thread.ts"] });
