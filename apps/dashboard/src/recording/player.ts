import { type Signal, signal } from "@preact/signals";
import type { RecordingView } from "@storyseam/archive/review";
import { apiUrl } from "../api.ts";
import { notify } from "../notices.tsx";
import { clamp } from "../places.ts";
import { t } from "../settings.ts";

/** Enough to hear a sentence end, and the next one get under way. */
const ACROSS_SECONDS = 4;
const SPEEDS = [1, 1.25, 1.5, 2];

/** The playhead, and the sound that moves it. Without audio it is only a cursor. */
export class Player {
  readonly place: Signal<number> = signal(0);
  readonly isPlaying: Signal<boolean> = signal(false);
  readonly isWaiting: Signal<boolean> = signal(false);
  readonly speed: Signal<number> = signal(1);
  #view: RecordingView;
  #audio = document.createElement("audio");
  /** The boundary that is being played across. */
  #across: number | undefined;
  #frame = 0;

  constructor(view: RecordingView) {
    this.#view = view;
    if (!view.hasAudio) return;
    const audio = this.#audio;
    const { name } = view;
    let isDecoded = false;
    audio.preload = "metadata";
    audio.src = apiUrl("audio", { name });
    audio.onerror = () => {
      if (isDecoded) {
        this.pause();
        return notify(t().unplayable, "problem");
      }
      // Only the browser knows what it can play. The server decodes the rest.
      isDecoded = true;
      this.#load(apiUrl("audio", { name, decoded: 1 }));
    };
    audio.onwaiting = audio.onplaying = ({ type }) => {
      this.isWaiting.value = type === "waiting";
    };
    audio.onended = () => this.#finish();
    // The system's media keys, and a tab in the background, where no frames are drawn.
    audio.onpause = () => audio.paused && !audio.error && !audio.ended && this.pause();
    audio.onplay = () => !audio.paused && this.#follow();
    audio.ontimeupdate = () => this.isPlaying.value && this.#follow();
    document.body.append(audio);
  }

  seek(place: number): void {
    this.#across = undefined;
    this.place.value = clamp(place, 0, this.#view.length);
    if (this.#view.hasAudio) this.#audio.currentTime = this.place.value;
  }

  toggle(): void {
    this.#across = undefined;
    if (this.isPlaying.value) this.pause();
    else this.#play();
  }

  /** Plays a little of each side of a place, and comes back to it. */
  playAcross(place: number): void {
    if (!this.#view.hasAudio) {
      this.seek(place);
      return;
    }
    this.seek(place - ACROSS_SECONDS);
    this.#across = place;
    this.#play();
  }

  /** What the user is attending to: the boundary while it is played across, and otherwise the playhead. */
  get focus(): number {
    const place = this.place.value;
    return this.#across ?? place;
  }

  pause(): void {
    this.#audio.pause();
    cancelAnimationFrame(this.#frame);
    this.isPlaying.value = this.isWaiting.value = false;
  }

  nextSpeed(): void {
    this.speed.value = SPEEDS[(SPEEDS.indexOf(this.speed.value) + 1) % SPEEDS.length];
    this.#audio.playbackRate = this.#audio.defaultPlaybackRate = this.speed.value;
  }

  close(): void {
    this.#audio.onerror = null;
    this.pause();
    // Ends the download too.
    this.#audio.removeAttribute("src");
    this.#audio.load();
    this.#audio.remove();
  }

  #load(url: string): void {
    this.#audio.src = url;
    this.#audio.currentTime = this.place.value;
    if (this.isPlaying.value) this.#play();
  }

  #play(): void {
    if (!this.#view.hasAudio) return;
    this.isPlaying.value = true;
    // The server may have been away.
    if (this.#audio.error) this.#load(this.#audio.src);
    // It is refused when a pause overtakes it, or with an error that `onerror` has already heard of.
    else this.#audio.play().catch(() => {});
  }

  #follow(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#follow());
    this.isPlaying.value = true;
    if (this.#audio.readyState === HTMLMediaElement.HAVE_NOTHING) return;
    this.place.value = this.#audio.currentTime;
    if (this.#across !== undefined && this.place.value >= this.#across + ACROSS_SECONDS) this.#finish();
  }

  #finish(): void {
    this.pause();
    if (this.#across !== undefined) this.seek(this.#across);
  }
}
