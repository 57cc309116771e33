import type { Reason } from "@storyseam/archive/review";

const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

function reasonText(fact: Reason): string {
  switch (fact.kind) {
    case "pause":
      return `A pause of ${fact.seconds.toFixed(1)} s`;
    case "pitch":
      return `Pitch resets upward, by ${fact.deviations.toFixed(1)} SD`;
    case "intensity":
      return `Starts ${fact.decibels.toFixed(0)} dB louder`;
    case "vocabulary":
      return `New words: similarity ${fact.similarity.toFixed(2)}, usually ${fact.usualSimilarity.toFixed(2)}`;
    default:
      return fact.text[0].toUpperCase() + fact.text.slice(1);
  }
}

export const ENGLISH = {
  library: "Library",
  experiments: "Experiments",
  otherLanguage: "中文",
  lightTheme: "Light theme",
  darkTheme: "Dark theme",
  close: "Close",
  unreachable: "The server does not answer. Is storyseam serve still running?",
  fromServer: (message: string): string => message,

  emptyTitle: (folder: string): string => `No recordings in ${folder} yet`,
  emptyAdvice:
    "Drop audio, video or transcripts here. Audio and a transcript with the same name are one recording.",
  addFiles: "Add files",
  dropHere: "Drop to add to the library",
  copying: (name: string): string => `Copying ${name}…`,
  added: (count: number): string => `Added ${counted(count, "file")}`,
  libraryCount: (count: number, reviewed: number): string =>
    `${counted(count, "recording")}, ${reviewed} reviewed`,
  passedOver: (count: number): string => `${counted(count, "file")} passed over`,
  storyCount: (count: number): string => counted(count, "story", "stories"),
  left: (count: number): string => `${count} to confirm`,
  states: {
    waiting: "Waiting",
    working: "Analysing",
    failed: "Failed",
    unreviewed: "Not reviewed",
    reviewed: "Reviewed",
  },
  bundledModel: "Using the bundled model",
  ownModel: (name: string): string => `Using ${name}`,
  adaptAdvice: (count: number): string =>
    count === 0
      ? "Review a recording to the end, and the model can learn from it."
      : `It can learn from ${counted(count, "reviewed recording")}. Your edits stay as they are.`,
  adapt: "Adapt the model",
  adapting: (share: string): string => `Adapting… ${share}`,
  noReports: "No reports yet",
  noReportsAdvice: "Run an experiment with its output inside this folder, and its report appears here.",

  audio: "Audio",
  transcript: "Transcript",
  reference: "Reference",
  stories: "Stories",
  timeline: "Timeline",
  lanes: { waveform: "Waveform", pitch: "Pitch", similarity: "Similarity", probability: "Probability" },
  line: (number: number): string => `L${number}`,
  lines: (count: number): string => counted(count, "line"),
  cannotOpen: "This recording cannot be opened",
  retry: "Try again",
  unplayable: "The audio cannot be played.",
  play: "Play",
  pause: "Pause",
  numberOfStories: "Number of stories",
  countAdvice: "Confirmed boundaries stay, and rejected ones stay away ([ and ])",
  saveStates: { saved: "Saved", saving: "Saving", stalled: "Not saved: waiting for the server" },
  conflict:
    "This recording was changed elsewhere, so your last change was not made. You now see the latest edits.",

  inDoubt: (count: number): string => `${count} in doubt`,
  sure: (count: number): string => `${count} nearly certain`,
  noDoubts: "Nothing is left in doubt",
  sureAdvice: (count: number): string =>
    `The model is nearly certain of the ${counted(count, "boundary", "boundaries")} left.`,
  checkSure: "Check each",
  marks: { proposed: "Proposed", confirmed: "Confirmed", missed: "Near miss", rejected: "Rejected" },
  likely: (share: string): string => `${share} likely`,
  why: "Why here",
  weight: "How much it counts",
  reason: (fact: Reason): string => reasonText(fact),
  noReasons: "Nothing here speaks strongly for a boundary.",
  acceptRest: "Accept all",
  reject: "Reject",
  delete: "Delete",
  listen: "Play",
  skip: "Next",
  allReviewed: "Every boundary is confirmed",
  nothingSelected: "No boundary is selected",
  title: "Title",
  ownTitle: "Leave empty for an automatic title",
  shift: "Shift",
  shiftAdvice: (count: number, place: string): string =>
    count === 0
      ? `There is no boundary from ${place} on.`
      : `Moves the ${counted(count, "boundary", "boundaries")} from ${place} on. A negative number moves them earlier.`,
  shiftBy: { second: "Seconds", line: "Lines" },

  copied: "Copied the YouTube chapters",
  chapteredAudio: "Audio with chapters",
  preparing: "Preparing…",
  formats: {
    table: "Table",
    json: "JSON",
    markdown: "Markdown",
    csv: "CSV",
    youtube: "YouTube",
    podcast: "Podcasting 2.0",
    podlove: "Podlove",
    webvtt: "WebVTT",
    ffmetadata: "FFmpeg metadata",
    cue: "CUE sheet",
    audacity: "Audacity labels",
    textgrid: "Praat TextGrid",
  },

  keyGroups: { review: "Review", edit: "Edit", listen: "Listen", general: "View and export" },
  mouseAdvice:
    "On the timeline, drag a mark to move it (with Alt, freely), double-click to add one, and Ctrl-scroll or pinch to zoom.",
  actions: {
    next: "Next to review",
    previous: "Previous to review",
    playAcross: "Play across the boundary",
    accept: "Accept",
    reject: "Reject or delete",
    acceptAll: "Accept all that are proposed",
    fewer: "One story fewer",
    more: "One story more",
    add: "Add a boundary at the playhead",
    earlier: "Move to the previous onset",
    later: "Move to the next onset",
    move: "Move to the playhead",
    rename: "Rename the story",
    shift: "Shift all later marks",
    undo: "Undo",
    redo: "Redo",
    toggle: "Play or pause",
    back: "Back 5 s",
    forward: "Forward 5 s",
    farBack: "Back 30 s",
    farForward: "Forward 30 s",
    previousStory: "Previous story",
    nextStory: "Next story",
    speed: "Playback speed",
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
    fit: "Show the whole recording",
    export: "Export",
    copyYouTube: "Copy YouTube chapters",
    library: "Back to the library",
    help: "Keyboard shortcuts",
  },
};

/** Every language has what English has. */
export type Texts = typeof ENGLISH;
