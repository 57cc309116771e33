import { join, sep } from "node:path";
import { StoryseamError } from "@storyseam/core";
import type { Progress } from "./views.ts";

/** A message whose file is named as the library names it, from the folder down. */
export function withinFolder(folder: string, message: string): string {
  return message.replace(join(folder, sep), "");
}

/** The failure of a task, as the screens show it. */
export function failure(folder: string, error: Error): Progress {
  const preface = error instanceof StoryseamError ? "" : "unexpected failure: ";
  return { state: "failed", error: preface + withinFolder(folder, error.message) };
}
