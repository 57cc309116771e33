import { linkSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "../../testing/browser.ts";
import { serve } from "../../testing/serving.ts";
import type { Bench } from "../bench.ts";
import { HOUR, speech, timedTranscript } from "../inputs.ts";
import { sideBySide, timed } from "../measure.ts";
import type { Row } from "../row.ts";

const ANALYSIS_MS = 600_000;
/** Two frames at 60 Hz, so that at most one is dropped in a row. */
const SMOOTH_FRAME_MS = 34;

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const inputs = [await speech(bench, 3 * HOUR, "mp3"), await timedTranscript(bench, 3 * HOUR)];
  const folder = mkdtempSync(join(bench.scratch, "library-"));
  linkSync(inputs[0], join(folder, "long.mp3"));
  linkSync(inputs[1], join(folder, "long.json"));
  const browser = await launchChromium();
  const server = await serve(folder, ["--no-cache"]);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: "en" });
    await page.goto(server.address);
    await page.getByText("Not reviewed").waitFor({ timeout: ANALYSIS_MS });

    const open = timed(async () => {
      await page.goto(`${server.address}#recording=long`);
      await page.waitForFunction(isDrawn);
    });
    const [seconds] = await sideBySide(bench, () => page.goto("about:blank").then(open));
    yield {
      what: "dashboard: open 3 hours, once analysed",
      figure: seconds,
      unit: "s",
      target: { of: "figure", atMost: 2 },
    };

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
  } finally {
    await browser.close();
    await server.stop();
    rmSync(folder, { recursive: true });
  }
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
  const list = document.querySelector(".stories") as Element;
  const usual = slider.valueAsNumber;
  const times: number[] = [];
  for (let at = 0; at < count; at++) {
    const wanted = usual + (at % 10) + 1;
    const start = performance.now();
    slider.valueAsNumber = wanted;
    slider.dispatchEvent(new Event("input"));
    const asked = slider.valueAsNumber;
    while (list.children.length !== asked) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now() - start);
  }
  return times;
}
