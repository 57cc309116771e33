import type { Tally } from "../decode/tally.ts";
import type { FfmpegLogLine } from "./ffmpeg.ts";

/** How far a sound file's audio may fall short of its container's length, which counts codec delays. */
const DURATION_SLACK_SECONDS = 0.5;

/** What ffmpeg's log tells of the input. */
export class InputReport {
  opened = false;
  /** Whether ffmpeg chose a format on little more than the file's extension. */
  guessed = false;
  seconds: number | undefined;
  secondsAreEstimated = false;
  sampleRate: number | undefined;
  soundTracks = 0;
  otherTracks = 0;
  /** Whether ffmpeg complained while decoding. Earlier complaints are about tags and cover art. */
  lostAudio = false;
  #decoding = false;

  /** Tells the tally how long the container says that the sound is. Another track may rightly outlast the sound. */
  declareLength(tally: Tally): void {
    const onlySound = this.soundTracks + this.otherTracks === 1;
    if (this.seconds && onlySound && !this.secondsAreEstimated) {
      tally.declare(this.seconds, DURATION_SLACK_SECONDS);
    }
  }

  read({ level, text }: FfmpegLogLine): void {
    if (this.#decoding) {
      // Time stamps out of order are an error to ffmpeg, but lose nothing.
      if (level === "error" && !text.includes("monotonically")) this.lostAudio = true;
      if (level === "warning" && text.includes("corrupt decoded frame")) this.lostAudio = true;
      return;
    }
    // Tags are printed deeper than these lines, so a title cannot pass for one.
    const duration = /^ {2}Duration: (\d+):(\d+):([\d.]+)/.exec(text);
    if (duration) this.seconds = duration.slice(1).reduce((total, part) => total * 60 + Number(part), 0);
    if (/^ {2}Stream #0:\d+\S*: Audio:/.test(text)) {
      this.soundTracks++;
      const rate = /, (\d+) Hz/.exec(text);
      if (rate) this.sampleRate ??= Number(rate[1]);
    } else if (/^ {2}Stream #0:/.test(text) && !text.includes("(attached pic)")) this.otherTracks++;
    this.guessed ||= /^Format \S+ detected only with low score/.test(text);
    this.opened ||= text.startsWith("Input #0");
    this.secondsAreEstimated ||= text.startsWith("Estimating duration from bitrate");
    // Either may come first, and what follows no longer describes the input.
    this.#decoding = /^(Stream mapping:|Output #0)/.test(text);
  }
}
