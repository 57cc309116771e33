import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../testing/browser.ts";
import { scratchFolder } from "../../testing/folders.ts";
import { ROOT, readManifest } from "../workspace.js";
import { copyDemo, install, PACKED, run, USER_ENV } from "./installing.ts";

const CLI = PACKED.find(({ manifest }) => manifest.bin);
const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));

/** With nothing on PATH, so that the decoders that were installed do the work. */
async function expectToSegment(folder: string, bin: string): Promise<void> {
  const storyseam = (call: string) => run(folder, process.execPath, [bin, ...call.split(" ")], { PATH: "" });
  const storyCount = readJson(folder, "demo/bulletin.ref.json").titles.length;
  const one = JSON.parse(await storyseam("segment demo/bulletin.mp3 --format json --no-cache"));
  expect(one.stories).toHaveLength(storyCount);
  await storyseam("segment demo --out results --no-cache");
  expect(readJson(folder, "results/bulletin.stories.json").stories).toEqual(one.stories);
}

async function expectToServe(folder: string, bin: string): Promise<void> {
  const server = spawn(bin, ["serve", "demo", "--port", "0"], { cwd: folder, env: USER_ENV });
  onTestFinished(() => void server.kill());
  let said = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (said += text));
  const address = /http:\/\/\S+/;
  await expect.poll(() => said, { timeout: 30_000 }).toMatch(address);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("response", (response) => response.status() >= 400 && faults.push(response.url()));
  await page.goto(address.exec(said)[0]);
  await page.getByText("bulletin").first().waitFor();
  expect(faults).toEqual([]);
}

async function expectToWork(folder: string, bin: string): Promise<void> {
  copyDemo(folder);
  await expectToSegment(folder, bin);
  await expectToServe(folder, bin);
}

test("the CLI installs in under 60 MB, then segments and serves", async () => {
  const folder = await install([CLI]);
  const kibibytes = Number.parseInt(await run(folder, "du", ["-sk", "node_modules"]), 10);
  console.log(`The CLI takes ${((kibibytes * 1024) / 1e6).toFixed(1)} MB on disk.`);
  expect(kibibytes * 1024).toBeLessThan(60e6);
  await expectToWork(folder, join(folder, "node_modules/.bin/storyseam"));
});

test("no package brings an install script or anything under the GPL", async () => {
  const { "": _project, ...installed } = readJson(await install(PACKED), "package-lock.json").packages;
  const namesWhere = (isFaulty) => Object.keys(installed).filter((name) => isFaulty(installed[name]));
  expect(namesWhere(({ hasInstallScript }) => hasInstallScript)).toEqual([]);
  expect(namesWhere(({ license }) => !license || /(?<!L)GPL/.test(license))).toEqual([]);
});

test("the last commit installs from a git URL, by the README's command", async () => {
  // Such an install reads the root's package.json in place of the CLI's.
  expect(readManifest(ROOT).dependencies).toEqual(CLI.manifest.dependencies);
  const [command] = /^npm install .*git\+file.*$/m.exec(readFileSync(join(ROOT, "README.md"), "utf8"));
  const prefix = scratchFolder();
  await run(ROOT, "bash", ["-c", command], { npm_config_prefix: prefix, npm_config_prefer_offline: "true" });
  await expectToWork(prefix, join(prefix, "bin/storyseam"));
});
