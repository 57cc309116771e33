export type { Reason } from "@storyseam/segmenter";
export type { Command } from "../edits/editor.ts";
export { type ServeOptions, serveFolder } from "./server.ts";
export { runTask } from "./tasks.ts";
export type {
  Curve,
  LibraryView,
  Listing,
  Mark,
  Passage,
  Progress,
  RecordingView,
  StoriesView,
  Summary,
} from "./views.ts";
