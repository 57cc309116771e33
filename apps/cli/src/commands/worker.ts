import { startWorker, type WorkerOptions } from "@storyseam/archive";
import { note } from "../terminal.ts";

export async function run({
  queue,
  root,
  ...options
}: Omit<WorkerOptions, "roots"> & { queue: string; root: string[] }): Promise<void> {
  const worker = await startWorker(queue, { ...options, roots: root, onNote: note });
  const signalled = () => new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
  await signalled();
  signalled().then(() => process.exit(1));
  note("finishing the jobs in hand; a second signal stops at once");
  await worker.close();
}
