import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { STORY_FORMATS } from "@storyseam/formats";
import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../../testing/browser.ts";
import { scratchFolder } from "../../../testing/folders.ts";
import { needProgram } from "../../../testing/programs.ts";
import { REFERENCE, resultAt, SRT, STARTS, TEXT, WAV } from "./bulletin.ts";
import { ffprobe } from "./running.ts";
import { editsIn, PATIENCE, served } from "./serving.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const NEWS = { "news.wav": WAV, "news.srt": SRT };

let browser: Awaited<ReturnType<typeof launchChromium>>;
beforeEach(async (context) => {
  needProgram(context, "chromium");
  browser ??= await launchChromium();
});
afterAll(() => browser?.close());

/** A page whose test fails on any script error, and on any request to another host. */
async function visit(address: string, hash = "", options = {}) {
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  page.setDefaultTimeout(PATIENCE.timeout);
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url().includes(address) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${address}#${hash}`);
  if (hash.startsWith("recording")) await page.locator(".timeline").waitFor();
  return page;
}

/** Presses keys, and after each waits until any change that it made is saved. */
async function press(page, ...keys: string[]) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.locator(".saved-state.saved").waitFor({ state: "attached" });
  }
}

async function setCount(page, count: number) {
  await page.getByLabel("Number of stories").fill(String(count));
  await page.locator(".saved-state.saved").waitFor({ state: "attached" });
  await page.getByLabel("Number of stories").blur();
}

async function rename(page, title: string) {
  await press(page, "t");
  await page.getByLabel("Title", { exact: true }).fill(title);
  await press(page, "Enter");
}

const startsIn = (folder: string) => editsIn(folder).stories.map(({ start }) => start);
const near = (times: number[]) => times.map((time) => expect.closeTo(time, 0));
const playedSeconds = (page) =>
  page.evaluate(
    () =>
      document.querySelector("audio").played.length &&
      document.querySelector("audio").played.end(0) - document.querySelector("audio").played.start(0),
  );

test("a dropped recording is analysed, reviewed and corrected without the mouse", async () => {
  const folder = scratchFolder();
  const page = await visit((await served(folder)).address);
  await page.getByText("Drop audio, video or transcripts here").waitFor();
  const files = Object.entries({ ...NEWS, "run.sh": "true" }).map(([name, content]) => [
    name,
    Buffer.from(content).toString("base64"),
  ]);
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files)
      transfer.items.add(new File([Uint8Array.from(atob(text), (char) => char.charCodeAt(0))], name));
    return transfer;
  }, files);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await page.getByText("run.sh: only audio, video and transcripts").waitFor();
  await page.getByText("Not reviewed").waitFor();
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await page.locator(".timeline").waitFor();

  await setCount(page, 3);
  await press(page, "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown", "r");
  await page.getByText(/A pause of [23]\.\d s/).waitFor();
  await expect.poll(() => playedSeconds(page), PATIENCE).toBeGreaterThan(0.2);
  expect(await page.evaluate(() => document.querySelector("audio").played.start(0))).toBeCloseTo(
    STARTS[1] - 4,
    0,
  );
  await page.locator(".passages [aria-current=true]", { hasText: "The central bank" }).waitFor();
  await press(page, "a");
  expect(editsIn(folder).stories.map(({ state }) => state)).toEqual(["confirmed", "confirmed", "proposed"]);

  await press(page, "Shift+A", "ArrowDown", "ArrowDown", "x");
  expect(editsIn(folder).rejected).toEqual(near([STARTS[2]]));
  await press(page, "z", ".");
  expect(startsIn(folder)).toEqual(near([0, STARTS[1], STARTS[2] + 3.4]));
  await press(page, "z");
  expect(startsIn(folder)).toEqual(near(STARTS));
  await press(page, "Shift+Z", ",", "Space");
  await rename(page, MARKUP);
  await press(page, "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "b", "s");
  await page.getByLabel("Seconds").fill("2");
  await press(page, "Enter");
  expect(startsIn(folder)).toEqual(near([0, 12.2, STARTS[1] + 2, STARTS[2] + 2]));

  await setCount(page, 6);
  await setCount(page, 1);
  expect(startsIn(folder)).toEqual(near([0, 12.2, STARTS[1] + 2, STARTS[2] + 2]));
  await page.reload();
  await page.getByRole("list").getByText(MARKUP).waitFor();
  expect(await page.locator("main img").count()).toBe(0);
});

test("a review stops where the doubt ends, and one key accepts the rest", async () => {
  const folder = scratchFolder({ "news.srt": SRT });
  const server = await served(folder);
  const page = await visit(server.address, "recording=news");
  // The model's confidences change with each training, so these are the test's own.
  const edits = JSON.parse(resultAt([0, 10, 20, 30, 40]));
  for (const [at, confidence] of [1, 0.99, 0.6, 0.9, 0.05].entries())
    Object.assign(edits.stories[at], { confidence, state: at > 0 ? "proposed" : "confirmed" });
  const { marks } = await server.json("stories?name=news");
  const rejected = marks.map(({ place }) => place);
  writeFileSync(join(folder, "news.edits.json"), JSON.stringify({ ...edits, rejected }));
  await page.reload();
  await page.getByText("2 in doubt").waitFor();
  await press(page, "a", "a");
  await page.getByText("nearly certain of the 2 boundaries left").waitFor();
  await press(page, "a");
  const pending = () =>
    editsIn(folder).stories.flatMap(({ state, start }) => (state === "proposed" ? start : []));
  expect(pending()).toEqual([10, 30]);
  await press(page, "Shift+A");
  expect(pending()).toEqual([]);
});

test("a dragged mark snaps to speech, and every export has the edits", async (context) => {
  needProgram(context, "ffmpeg");
  const folder = scratchFolder({ ...NEWS, "news.ref.json": REFERENCE });
  const page = await visit((await served(folder)).address, "recording=news");
  await page.locator(".reference-spans").getByText("新闻联播").waitFor();
  for (const lane of ["Waveform", "Pitch", "Similarity", "Probability"]) {
    const isInked = (canvas) =>
      canvas.width > 0 &&
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    await expect.poll(() => page.getByRole("img", { name: lane }).evaluate(isInked), PATIENCE).toBe(true);
  }
  await setCount(page, 3);
  const { x, y } = await page.getByLabel(/^Proposed 0:19/).boundingBox();
  const { width } = await page.locator(".surface").boundingBox();
  await page.mouse.move(x + 6, y + 40);
  await page.mouse.down();
  await page.mouse.move(x + 6 + (width * 4.5) / 58.8, y + 40, { steps: 3 });
  await page.mouse.up();
  await rename(page, "Rates");
  expect(startsIn(folder)).toEqual(near([0, STARTS[1] + 3.4, STARTS[2]]));

  await press(page, "y");
  await page.getByText("Copied the YouTube chapters").waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^00:00 .*\n00:22 Rates\n00:3\d .*\n$/,
  );
  await press(page, "e");
  const download = async (button) => (await Promise.all([page.waitForEvent("download"), button.click()]))[0];
  const audio = await download(page.getByRole("button", { name: "Audio with chapters" }));
  expect(audio.suggestedFilename()).toBe("news-chapters.m4a");
  expect(ffprobe(folder, await audio.path()).chapters[1].tags.title).toBe("Rates");
  for (const [at, { extensions }] of STORY_FORMATS.entries()) {
    // Chromium drops downloads past ten in one second.
    if (at === 6) await page.waitForTimeout(1200);
    const file = await download(page.locator(".format").nth(at));
    expect(file.suggestedFilename()).toBe(`news${extensions[0]}`);
    expect(readFileSync(await file.path(), "utf8")).toContain("Rates");
  }
});

test("a second tab cannot overwrite the first, and a killed server loses nothing", async () => {
  const folder = scratchFolder({ "news.srt": SRT });
  const server = await served(folder);
  const [first, second] = [
    await visit(server.address, "recording=news"),
    await visit(server.address, "recording=news"),
  ];
  await rename(first, "First");
  await rename(second, "Second");
  await second.getByText("changed elsewhere").waitFor();
  await second.getByRole("list").getByText("First").waitFor();
  expect(JSON.stringify(editsIn(folder))).not.toContain("Second");

  await server.stop("SIGKILL");
  await second.keyboard.press("]");
  await second.getByText("Not saved").waitFor();
  const { length } = editsIn(folder).stories;
  await served(folder, ["--port", new URL(server.address).port]);
  await second.getByText("Saved", { exact: true }).waitFor();
  expect(editsIn(folder).stories).toHaveLength(length + 1);
  expect(editsIn(folder).stories.map(({ title }) => title)).toContain("First");
});

test("SPHERE is audible without ffmpeg, and untimed text is shown as text, in Chinese on a narrow dark screen", async () => {
  const header =
    "NIST_1A\n   1024\nsample_rate -i 16000\nchannel_count -i 1\nsample_n_bytes -i 2\nsample_byte_format -s2 01\nend_head\n";
  const sphere = Buffer.concat([Buffer.from(header.padEnd(1024)), WAV.subarray(44)]);
  const folder = scratchFolder({
    "old.sph": sphere,
    "news.txt": `${TEXT}Last of all, ${MARKUP} is text.\n`,
    "bad.mp3": "junk",
  });
  const { address } = await served(folder, [], { PATH: "" });
  const page = await visit(address, "recording=old", {
    locale: "zh-CN",
    colorScheme: "dark",
    viewport: { width: 390, height: 800 },
  });
  await page.getByRole("button", { name: "播放", exact: true }).click();
  await expect.poll(() => playedSeconds(page), PATIENCE).toBeGreaterThan(0.2);

  await page.goto(address);
  await page.getByText("bad.mp3: 不是可识别的音频或视频格式", { exact: true }).waitFor();

  await page.goto(`${address}#recording=news`);
  await page.locator(".passages").getByText("Last of all").first().waitFor({ state: "attached" });
  expect(await page.locator("main img, audio").count()).toBe(0);
  await press(page, "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "b");
  expect(editsIn(folder).stories[1]).toMatchObject({ line: 2, state: "confirmed" });
  const looks = () =>
    page.evaluate(() => ({
      ...document.documentElement.dataset,
      lang: document.documentElement.lang,
      overflows: [document.documentElement, document.querySelector("main")].some(
        (box) => box.scrollWidth > innerWidth,
      ),
      unlabelled: [...document.querySelectorAll("button, input")].filter(
        (control) => !control.ariaLabel && !control.textContent,
      ).length,
    }));
  expect(await looks()).toEqual({ theme: "dark", lang: "zh", overflows: false, unlabelled: 0 });
  await page.getByLabel("English").click();
  await page.getByLabel("Light theme").click();
  await page.reload();
  await page.locator(".timeline").waitFor();
  expect(await looks()).toEqual({ theme: "light", lang: "en", overflows: false, unlabelled: 0 });
});

test("one button adapts the model to what is reviewed, and reports are shown but not run", async () => {
  const report = "<h1>Pitch reset</h1><script>document.write('ran')</script>";
  const folder = scratchFolder({
    ...NEWS,
    "next.srt": SRT,
    "runs/one/report.html": report,
    "runs/one/report.json": "{}",
  });
  const server = await served(folder);
  const page = await visit(server.address, "recording=news");
  await setCount(page, 4);
  await press(page, "Shift+A");
  const reviewed = editsIn(folder);
  await page.keyboard.press("l");
  await page.getByText("2 recordings, 1 reviewed").waitFor();
  await page.locator(".listing:focus", { hasText: "news" }).waitFor();
  await page.getByRole("button", { name: "Adapt the model" }).click();
  await page.getByText("Using adapted.model.json").waitFor();
  expect(existsSync(join(folder, "adapted.model.json"))).toBe(true);
  const { recordings, passedOver } = await server.analysed();
  expect([recordings.map(({ status }) => status.state), passedOver]).toEqual([
    ["reviewed", "unreviewed"],
    [],
  ]);
  expect(editsIn(folder)).toEqual(reviewed);

  await page.getByRole("link", { name: "Experiments" }).click();
  const frame = page.frameLocator("iframe");
  await frame.getByText("Pitch reset").waitFor();
  expect(await frame.locator("body").innerText()).toBe("Pitch reset");
});
