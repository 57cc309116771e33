import { linkSync, mkdtempSync, rmSync } from "node:fs";
import { extname, join } from "node:path";
import type { Page } from "playwright-core";
import { launchChromium } from "../../testing/browser.ts";
import { type Served, serve } from "../../testing/serving.ts";
import type { Bench } from "../bench.ts";
import { HOUR, speech, timedTranscript } from "../inputs.ts";
import { sideBySide, type Timing, timed } from "../measure.ts";
import type { Row } from "../row.ts";

const ANALYSIS_MS = 600_000;
/** Two frames at 60 Hz, so that at most one is dropped in a row. */
const SMOOTH_FRAME_MS = 34;

export async function* run(bench: Bench): AsyncGenerator<Row> {
  yield* inDashboard(bench, 3 * HOUR, responsiveness);
  yield* inDashboard(bench, HOUR, reviewByEar);
}

interface Dashboard {
  page: Page;
  server: Served;
  restart: () => Promise<void>;
}

/** Measures in a library of one analysed recording, `news`, with a cache of its own. */
async function* inDashboard(
  bench: Bench,
  seconds: number,
  measure: (dashboard: Dashboard, bench: Bench) => AsyncGenerator<Row>,
): AsyncGenerator<Row> {
  const inputs = [await speech(bench, seconds, "mp3"), await timedTranscript(bench, seconds)];
  const folder = mkdtempSync(join(bench.scratch, "library-"));
  const env = { STORYSEAM_CACHE: mkdtempSync(join(bench.scratch, "cache-")) };
  for (const input of inputs) linkSync(input, join(folder, `news${extname(input)}`));
  const browser = await launchChromium();
  const dashboard: Dashboard = {
    page: await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: "en" }),
    server: await serve(folder, [], env),
    restart: async () => {
      await dashboard.server.stop();
      dashboard.server = await serve(folder, [], env);
    },
  };
  try {
    await dashboard.page.goto(dashboard.server.address);
    await dashboard.page.getByText("Not reviewed").waitFor({ timeout: ANALYSIS_MS });
    yield* measure(dashboard, bench);
  } finally {
    await browser.close();
    await dashboard.server.stop();
    for (const made of [folder, env.STORYSEAM_CACHE]) rmSync(made, { recursive: true });
  }
}

async function* responsiveness(dashboard: Dashboard, bench: Bench): AsyncGenerator<Row> {
  const { page, restart } = dashboard;
  const open = timed(async () => {
    await page.goto(`${dashboard.server.address}#recording=news`);
    await page.waitForFunction(isDrawn);
  });
  const openRow = async (when: string, timing: Timing): Promise<Row> => ({
    what: `dashboard: open 3 hours, ${when}`,
    figure: (await sideBySide(bench, timing))[0],
    unit: "s",
    target: { of: "figure", atMost: 2 },
  });
  yield openRow("once analysed", () => page.goto("about:blank").then(open));
  yield openRow("after a restart", () => page.goto("about:blank").then(restart).then(open));

  const rowOf = (what: string, times: number[], atMost: number): Row => ({
    what: `dashboard: ${what}, 95th percentile`,
    figure: times.sort((a, b) => a - b)[Math.floor(0.95 * times.length)],
    unit: "ms",
    target: { of: "figure", atMost },
  });
  // A first step in makes room to scroll, even in a short recording.
  await page.keyboard.press("+");
  yield rowOf("scrolling frame", await page.evaluate(scrollFrames, 100 * bench.runs), SMOOTH_FRAME_MS);
  yield rowOf("slider to drawn", await page.evaluate(sliderAnswers, 20 * bench.runs), 100);
}

/**
 * Hears to the end each place that is in doubt, decides it as the model did, and accepts the rest together.
 * The time is the sound at its normal speed and every wait for the dashboard. It holds no time to think.
 */
async function* reviewByEar({ page }: Dashboard): AsyncGenerator<Row> {
  let [pressCount, heardCount, playedSeconds, waitedSeconds] = [0, 0, 0, 0];
  const press = async (key: string, answer: () => unknown) => {
    pressCount++;
    waitedSeconds += await timed(() => page.keyboard.press(key).then(answer))();
  };
  await press("j", () => page.locator(".listing:focus").waitFor());
  await press("Enter", () => page.waitForFunction(isDrawn));
  const offered = (state: string) => page.locator(`.queue .dot.${state}`).count();
  const [proposedCount, missedCount] = [await offered("proposed"), await offered("missed")];

  await page.evaluate(hurrySound);
  for (let key = "r"; ; heardCount++) {
    await press(key, () => page.waitForFunction(isSoundingOrOver));
    if ((await page.locator(".selection").count()) === 0) break;
    playedSeconds += await page.evaluate(secondsPlayed);
    key = (await page.locator(".verdict .proposed").count()) > 0 ? "a" : "x";
  }
  await press("Shift+A", () => page.getByText("Every boundary is confirmed").waitFor());

  const rowOf = (what: string, figure: number, unit?: string): Row => ({
    what: `review 1 h: ${what}`,
    figure,
    unit,
  });
  yield rowOf("boundaries proposed", proposedCount);
  yield rowOf("near misses", missedCount);
  yield rowOf("places in doubt, each heard", heardCount);
  yield rowOf("keys pressed", pressCount);
  yield rowOf("sound played", playedSeconds, "s");
  yield rowOf("waiting for the dashboard", waitedSeconds, "s");
  yield { ...rowOf("in all", playedSeconds + waitedSeconds, "s"), target: { of: "figure", atMost: 300 } };
  yield rowOf(
    "sound if every place were heard",
    (playedSeconds / heardCount) * (proposedCount + missedCount),
    "s",
  );
}

// These run in the page, so each stands alone and declares no function of its own.

function isDrawn(): boolean {
  const canvases = Array.from(document.querySelectorAll("canvas"));
  return (
    canvases.length === 4 &&
    canvases.every(
      (canvas) =>
        canvas.width > 0 &&
        canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
    )
  );
}

/** The time from each frame to the next, while the wheel turns to and fro over the timeline. */
async function scrollFrames(count: number): Promise<number[]> {
  const times: number[] = [];
  let last = await new Promise<number>(requestAnimationFrame);
  for (let at = 0; at < count; at++) {
    const deltaX = at % 40 < 20 ? 30 : -30;
    document
      .querySelector(".surface")
      ?.dispatchEvent(new WheelEvent("wheel", { deltaX, bubbles: true, cancelable: true }));
    const now = await new Promise<number>(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}

/** The time from each move of the slider until the saved stories have been painted. */
async function sliderAnswers(count: number): Promise<number[]> {
  const slider = document.querySelector(".count input") as HTMLInputElement;
  const rows = (document.querySelector(".stories") as Element).getElementsByTagName("li");
  const usual = slider.valueAsNumber;
  const times: number[] = [];
  for (let at = 0; at < count; at++) {
    const wanted = usual + (at % 10) + 1;
    const start = performance.now();
    slider.valueAsNumber = wanted;
    slider.dispatchEvent(new Event("input"));
    const asked = slider.valueAsNumber;
    while (rows.length !== asked) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now() - start);
  }
  return times;
}

/** Only so that the bench ends sooner: sound is counted by the recording's clock. Notes where each play begins. */
function hurrySound(): void {
  const audio = document.querySelector("audio") as HTMLAudioElement;
  audio.playbackRate = audio.defaultPlaybackRate = 4;
  audio.addEventListener("play", () => {
    audio.dataset.from = String(audio.currentTime);
  });
}

function isSoundingOrOver(): boolean {
  const audio = document.querySelector("audio") as HTMLAudioElement;
  return !document.querySelector(".selection") || audio.currentTime > Number(audio.dataset.from);
}

/** Waits until the sound stops by itself. */
async function secondsPlayed(): Promise<number> {
  const audio = document.querySelector("audio") as HTMLAudioElement;
  const from = Number(audio.dataset.from);
  delete audio.dataset.from;
  while (!audio.paused) await new Promise(requestAnimationFrame);
  // Stretches that overlap are merged, which can only add to the count.
  const ends = Array.from({ length: audio.played.length }, (_, at) => audio.played.end(at));
  return Math.min(...ends.filter((end) => end > from)) - from;
}
