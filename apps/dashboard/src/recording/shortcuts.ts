import { complain } from "../notices.tsx";
import { nearest } from "../places.ts";
import { linkTo } from "../route.ts";
import type { Texts } from "../texts/english.ts";
import { copyYouTube } from "./export-dialog.tsx";
import type { Review } from "./review.ts";

export interface Shortcut {
  /** The help shows the first. */
  keys: string[];
  label: keyof Texts["actions"];
  run: (review: Review) => void;
  /** It may be held down. */
  repeats?: true;
}

const skip = (seconds: number) => (review: Review) => review.seek(review.player.place.value + seconds);
const zoom = (factor: number) => (review: Review) => review.viewport.zoom(factor, review.player.place.value);
const open = (dialog: Review["dialog"]["value"]) => (review: Review) => {
  review.dialog.value = dialog;
};

/** Without audio, an arrow goes from one possible boundary to the next. */
const step = (direction: 1 | -1) => (review: Review) => {
  const { hasAudio, onsets } = review.view;
  const from = review.player.place.value;
  const onset =
    direction > 0 ? onsets.find((place) => place > from) : onsets.findLast((place) => place < from);
  review.seek(hasAudio ? from + 5 * direction : (onset ?? (direction > 0 ? from : 0)));
};

function moveToPlayhead(review: Review): void {
  review.move(review.selected.value, nearest(review.view.onsets, review.player.place.value));
}

function rename(review: Review): void {
  review.renaming.value = review.currentStart;
}

export const SHORTCUTS: Record<keyof Texts["keyGroups"], Shortcut[]> = {
  review: [
    { keys: ["J"], label: "next", run: (review) => review.stepInQueue(1) },
    { keys: ["K"], label: "previous", run: (review) => review.stepInQueue(-1) },
    { keys: ["R"], label: "playAcross", run: (review) => review.audition(review.selected.value) },
    { keys: ["A"], label: "accept", run: (review) => review.decide("accept") },
    { keys: ["X", "Delete", "Backspace"], label: "reject", run: (review) => review.decide("reject") },
    { keys: ["Shift+A"], label: "acceptAll", run: (review) => review.acceptAll() },
    { keys: ["["], label: "fewer", run: (review) => review.setCount(review.count.value - 1), repeats: true },
    { keys: ["]"], label: "more", run: (review) => review.setCount(review.count.value + 1), repeats: true },
  ],
  edit: [
    { keys: ["B"], label: "add", run: (review) => review.add(review.player.place.value) },
    { keys: [","], label: "earlier", run: (review) => review.nudge(-1) },
    { keys: ["."], label: "later", run: (review) => review.nudge(1) },
    { keys: ["M"], label: "move", run: moveToPlayhead },
    { keys: ["T", "F2"], label: "rename", run: rename },
    { keys: ["S"], label: "shift", run: open("shift") },
    { keys: ["Z", "Ctrl+Z"], label: "undo", run: (review) => review.travel("undo") },
    {
      keys: ["Shift+Z", "Ctrl+Shift+Z", "Ctrl+Y"],
      label: "redo",
      run: (review) => review.travel("redo"),
    },
  ],
  listen: [
    { keys: ["Space"], label: "toggle", run: ({ player }) => player.toggle() },
    { keys: ["←"], label: "back", run: step(-1), repeats: true },
    { keys: ["→"], label: "forward", run: step(1), repeats: true },
    { keys: ["Shift+←"], label: "farBack", run: skip(-30), repeats: true },
    { keys: ["Shift+→"], label: "farForward", run: skip(30), repeats: true },
    { keys: ["↑"], label: "previousStory", run: (review) => review.stepInStories(-1), repeats: true },
    { keys: ["↓"], label: "nextStory", run: (review) => review.stepInStories(1), repeats: true },
    { keys: ["F"], label: "speed", run: ({ player }) => player.nextSpeed() },
  ],
  general: [
    { keys: ["+", "="], label: "zoomIn", run: zoom(0.5), repeats: true },
    { keys: ["-"], label: "zoomOut", run: zoom(2), repeats: true },
    { keys: ["0"], label: "fit", run: zoom(Infinity) },
    { keys: ["E"], label: "export", run: open("export") },
    { keys: ["Y"], label: "copyYouTube", run: (review) => copyYouTube(review).catch(complain) },
    { keys: ["L"], label: "library", run: () => location.assign(linkTo("library")) },
    { keys: ["?"], label: "help", run: open("help") },
  ],
};

const ALL = Object.values(SHORTCUTS).flat();

export function shortcutOfKey(name: string): Shortcut | undefined {
  return ALL.find(({ keys }) => keys.includes(name));
}

export function shortcutOf(label: Shortcut["label"]): Shortcut {
  return ALL.filter((shortcut) => shortcut.label === label)[0];
}
