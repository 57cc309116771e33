import { spawn } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { StoryseamError } from "@storyseam/core";
import { onExit } from "signal-exit";

/** One line of ffmpeg's log. */
export interface FfmpegLogLine {
  level: string;
  text: string;
}

/** Options of {@link runFfmpeg}. */
export interface FfmpegOptions {
  onLog?: (line: FfmpegLogLine) => void;
  signal?: AbortSignal;
}

/** ffmpeg gave up on its own, as opposed to being stopped or not starting. */
export class FfmpegFailure extends StoryseamError {}

/** Containers that hold their own media. Playlists (HLS, concat, DASH, IMF, SDP) name other files and URLs. */
const SELF_CONTAINED_FORMATS =
  "aac,ac3,aiff,amr,ape,asf,au,avi,caf,dsf,dss,dts,dv,eac3,flac,flv,gsm,ircam,loas,matroska,mov,mp3,mpc,mpc8," +
  "mpeg,mpegts,mxf,nut,ogg,oma,qcp,rm,shn,sox,tak,truehd,tta,voc,w64,wav,wtv,wv,xwma";
const LOG_LINE = /^(?:\[[^\]]* @ [^\]]*\] )*\[(\w+)\] (.*)/;
/** ffmpeg's exit status after it catches a signal. */
const INTERRUPTED_STATUS = 255;

/** The path of ffmpeg if it is on PATH. Looking is far quicker than starting it to ask. */
export function findFfmpeg(): string | undefined {
  const name = process.platform === "win32" ? "ffmpeg.exe" : "ffmpeg";
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Arguments that open one media file, whatever its name looks like, and nothing that the file refers to. */
export function ffmpegInput(path: string): string[] {
  const whitelists = ["-protocol_whitelist", "file", "-format_whitelist", SELF_CONTAINED_FORMATS];
  return [...whitelists, "-i", `file:${resolve(path)}`];
}

/**
 * Runs ffmpeg and yields its standard output; iterate to the end even if none is expected. Throws a
 * `StoryseamError` if it fails. It is killed on an abort, an early `return()` or the exit of this process.
 */
export async function* runFfmpeg(
  args: string[],
  { onLog, signal }: FfmpegOptions = {},
): AsyncIterable<Uint8Array> {
  signal?.throwIfAborted();
  const program = findFfmpeg();
  if (!program) throw new StoryseamError("this needs ffmpeg: install it and put it on PATH");
  const logging = ["-nostdin", "-hide_banner", "-nostats", "-loglevel", "repeat+level+info"];
  const child = spawn(program, [...logging, ...args], {
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, AV_LOG_FORCE_NOCOLOR: "1" },
    windowsHide: true,
  });
  const kill = () => void child.kill("SIGKILL");
  const forgetOnExit = onExit(kill);
  signal?.addEventListener("abort", kill);
  const ended = new Promise<number | null | Error>((settle) => child.on("error", settle).on("close", settle));

  let firstError: string | undefined;
  createInterface({ input: child.stderr }).on("line", (line) => {
    const [, level, text] = LOG_LINE.exec(line) ?? [];
    if (!level) return;
    if (level === "error" || level === "fatal") firstError ??= text.replace(/^file:.*: /, "").trim();
    onLog?.({ level, text });
  });

  try {
    yield* child.stdout;
    const status = await ended;
    signal?.throwIfAborted();
    if (status instanceof Error) throw new StoryseamError(`ffmpeg could not be started: ${status.message}`);
    if (status === null || status === INTERRUPTED_STATUS) {
      throw new StoryseamError(`ffmpeg was stopped by ${child.signalCode ?? "a signal"}`);
    }
    if (status !== 0) throw new FfmpegFailure(`ffmpeg failed: ${firstError ?? `exit status ${status}`}`);
  } finally {
    kill();
    await ended;
    signal?.removeEventListener("abort", kill);
    forgetOnExit();
  }
}
