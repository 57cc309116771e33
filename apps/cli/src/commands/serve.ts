import { fileURLToPath } from "node:url";
import { type ServeOptions, serveFolder } from "@storyseam/archive/review";
import { note, print, report } from "../terminal.ts";

export async function run(folder: string, options: ServeOptions): Promise<void> {
  const address = await serveFolder(folder, {
    ...options,
    // Both are relative to the bundle.
    screens: fileURLToPath(new URL("dashboard", import.meta.url)),
    worker: new URL("workers/review.js", import.meta.url),
    onFault: (error) => report(error, "unexpected failure: "),
  });
  await print(`${address}\n`);
  note("open this address in a browser; edits are saved at once, and Ctrl-C stops the server");
}
