export type { AudioFormat } from "../decode/formats.ts";
export { type FfmpegLogLine, type FfmpegOptions, ffmpegInput, findFfmpeg, runFfmpeg } from "./ffmpeg.ts";
export {
  type AudioDescription,
  describeAudio,
  type OpenAudioOptions,
  openAudio,
  recogniseAudio,
} from "./open-audio.ts";
export { PraatTracker } from "./praat.ts";
export type { AudioSource } from "./source.ts";
