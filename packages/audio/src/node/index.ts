export { looksLikeAudio } from "../decode/formats.ts";
export { type FfmpegLogLine, type FfmpegOptions, ffmpegInput, runFfmpeg } from "./ffmpeg.ts";
export { type AudioDescription, describeAudio, type OpenAudioOptions, openAudio } from "./open-audio.ts";
export type { AudioSource } from "./source.ts";
