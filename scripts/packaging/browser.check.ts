import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../testing/browser.ts";
import { ROOT } from "../workspace.js";
import { install, LIBRARIES } from "./installing.ts";

const demo = (extension: string) => readFileSync(join(ROOT, `demo/bulletin.${extension}`));

/** Runs in the page. */
async function segmentInPage(files: string[]) {
  const { audio, formats, segmenter } = globalThis.storyseam;
  const [mp3, json] = files.map((base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
  const { seconds } = await audio.measureFrames(audio.decodeAudio(new Blob([mp3]).stream()));

  const pcm = await new OfflineAudioContext(1, 1, 44_100).decodeAudioData(mp3.buffer);
  const { stories } = await segmenter.segment({
    audio: await audio.measureFrames([{ samples: pcm.getChannelData(0), sampleRate: 44_100, channels: 1 }]),
    transcript: formats.readTranscript(json),
  });
  return { stories, decodersDiffer: Math.abs(seconds - pcm.duration) };
}

test("every library but archive bundles without shims, and segments PCM and a transcript in Chromium", async () => {
  const portable = LIBRARIES.filter(({ name }) => name !== "@storyseam/archive");
  const entries = portable.flatMap(({ name, manifest }) =>
    Object.keys(manifest.exports).flatMap((path) => (path === "./node" ? [] : [`${name}${path.slice(1)}`])),
  );
  const contents = entries
    .map((entry) => `export * as "${entry.replace("@storyseam/", "")}" from "${entry}";`)
    .join("\n");
  // For this platform, esbuild fails on any import of a Node built-in.
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: await install(portable) },
    platform: "browser",
    bundle: true,
    globalName: "storyseam",
    write: false,
  });

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  const files = [demo("mp3"), demo("json")].map((bytes) => bytes.toString("base64"));
  const { stories, decodersDiffer } = await page.evaluate(segmentInPage, files);

  const { boundaries } = JSON.parse(demo("ref.json").toString());
  expect(stories.map(({ start }) => start)).toEqual(
    [0, ...boundaries].map((start) => expect.closeTo(start, 0)),
  );
  expect(decodersDiffer).toBeLessThan(0.2);
});
