import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../testing/folders.ts";
import { needProgram } from "../../../testing/programs.ts";
import { REFERENCE, resultAt, SRT, TEXT, WAV } from "./bulletin.ts";
import { expectRefusal, ffmpeg, ffprobe, outputOf, storyseam } from "./running.ts";
import { editsIn, served } from "./serving.ts";
import { asOpenAi, fault, speechServer } from "./speech-server.ts";

async function change(server, name: string, ...commands) {
  let stories = await server.json(`stories?name=${name}`);
  for (const command of commands) {
    const body = JSON.stringify({ revision: stories.revision, command });
    stories = await server.json(`stories?name=${name}`, { method: "POST", body });
    expect(stories.error).toBeUndefined();
  }
  return stories;
}

/** By `node:http`, since `fetch` will not send a Host of the caller's choosing, or a path as it is. */
function statusOf(address: string, path: string, headers = {}) {
  return new Promise((resolve) =>
    request(address, { path, headers }, (answer) => resolve(answer.resume().statusCode)).end(),
  );
}

test("a busy port, a missing folder and a bad port or model each get one line", async () => {
  const folder = scratchFolder({ "m.model.json": "{}" });
  const { port } = new URL((await served(folder)).address);
  expectRefusal(
    storyseam(folder, `serve . --port ${port}`),
    1,
    /port \d+ is in use; choose another with --port/,
  );
  expectRefusal(storyseam(folder, "serve nowhere"), 1, /nowhere: no such folder/);
  expectRefusal(storyseam(folder, "serve . --port 70000"), 2, /0 to 65535/);
  expectRefusal(storyseam(folder, "serve . --model m.model.json"), 1, /m\.model\.json: /);
});

test("only the dashboard's own pages are answered, and only about what is in the folder", async () => {
  const outside = scratchFolder({ "secret.wav": WAV, "report.html": "<p>", "report.json": "{}" });
  const folder = scratchFolder({ "news.wav": WAV, "bad.mp3": "junk" });
  symlinkSync(join(outside, "secret.wav"), join(folder, "linked.wav"));
  symlinkSync(outside, join(folder, "elsewhere"));
  const { address, api, analysed, errors } = await served(folder);
  const { recordings, reports, passedOver } = await analysed();
  expect(recordings.map(({ name, status }) => [name, status.state])).toEqual([
    ["bad", "failed"],
    ["news", "unreviewed"],
  ]);
  expect(recordings[0].status.error).toMatch(/^bad\.mp3: the file is not audio/);
  expect([reports, passedOver.sort()]).toEqual([[], ["elsewhere", "linked.wav"]]);

  expect(await statusOf(address, "/api/library", { origin: address.slice(0, -1) })).toBe(200);
  for (const headers of [
    { host: "localhost.example" },
    { origin: "http://localhost.example" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
  ])
    expect(await statusOf(address, "/api/library", headers)).toBe(403);
  for (const path of [
    "/api/audio?name=linked",
    "/api/audio?name=elsewhere/secret",
    "/api/report?name=elsewhere",
    "/../storyseam.js",
    "/%2e%2e%2fstoryseam.js",
  ])
    expect(await statusOf(address, path), path).toBe(404);
  expect((await api("stories?name=news", { method: "POST", body: "{" })).status).toBe(400);

  const part = await api("audio?name=news", { headers: { range: "bytes=-10" } });
  expect([part.status, Buffer.from(await part.arrayBuffer())]).toEqual([206, Buffer.from(WAV.slice(-10))]);
  expect((await api("audio?name=news", { headers: { range: `bytes=${WAV.length}-` } })).status).toBe(416);

  rmSync(join(folder, "news.wav"));
  symlinkSync(join(outside, "secret.wav"), join(folder, "news.wav"));
  expect(await (await api("audio?name=news")).text()).toMatch(/leads out of the folder/);
  expect(errors()).not.toMatch(/error/i);
});

test("an upload is whole or absent, within the limit, and replaces nothing", async () => {
  const folder = scratchFolder({ "old.srt": SRT });
  const { api } = await served(folder, ["--max-upload", "0.1"]);
  const put = async (name: string, body) =>
    (await api(`file?name=${encodeURIComponent(name)}`, { method: "PUT", body, duplex: "half" })).status;
  expect(await put("新 news.srt", SRT)).toBe(201);
  expect(await put("old.srt", "other")).toBe(409);
  for (const name of ["../a.srt", ".a.srt", "a.sh", "adapted.model.json"])
    expect(await put(name, SRT)).toBe(400);
  const large = new Blob([new Uint8Array(100_001)]);
  expect(await put("stated.wav", large)).toBe(413);
  expect(await put("unstated.wav", large.stream())).toBe(413);
  expect(readdirSync(folder).sort()).toEqual(["old.srt", "新 news.srt"]);
  expect(readFileSync(join(folder, "old.srt"), "utf8")).toBe(SRT);
});

test("embed, split and evaluate read what the dashboard saved", async (context) => {
  needProgram(context, "ffmpeg");
  const source = scratchFolder({ "news.wav": WAV });
  const folder = scratchFolder({ "news.srt": SRT, "news.ref.json": REFERENCE });
  ffmpeg(source, `-i news.wav -q:a 7 ${join(folder, "news.mp3")}`);
  const server = await served(folder);
  await server.analysed();
  await change(
    server,
    "news",
    { kind: "count", count: 1 },
    { kind: "accept", place: 30 },
    { kind: "rename", place: 30, title: "Mine" },
  );

  outputOf(folder, ["embed", "news.mp3", "--out", join(source, "copy.mp3")]);
  expect(ffprobe(source, "copy.mp3").chapters[1]).toMatchObject({
    start_time: "29.750000",
    tags: { title: "Mine" },
  });
  outputOf(folder, ["split", "news.mp3", "--out", join(source, "pieces")]);
  expect(readdirSync(join(source, "pieces")).join()).toMatch(/Mine\.wav/);
  writeFileSync(join(source, "news.stories.json"), resultAt([0, 30]));
  const scores = outputOf(folder, [
    "evaluate",
    ".",
    "--found",
    source,
    "--tolerance",
    "1",
    "--format",
    "json",
  ]);
  expect(JSON.parse(scores).f1).toBe(1);

  const heard = Buffer.from(await (await server.api("audio?name=news")).arrayBuffer());
  expect(heard.toString("latin1", 0, 4), "a variable bit rate is played from a decoded copy").toBe("RIFF");
});

test("edits outlive a new transcript, and damaged ones spoil only their own recording", async () => {
  const folder = scratchFolder({ "news.txt": TEXT, "other.srt": SRT, "other.edits.json": "{" });
  const server = await served(folder);
  const { recordings } = await server.analysed();
  expect(recordings.map(({ status }) => status.state)).toEqual(["unreviewed", "failed"]);
  const { stories } = await change(server, "news", { kind: "count", count: 1 }, { kind: "accept", place: 7 });
  expect(editsIn(folder).stories[1]).toMatchObject({ start: null, line: 7, state: "confirmed" });

  writeFileSync(join(folder, "news.txt"), TEXT.replaceAll("the", "a"));
  await server.api("scan", { method: "POST" });
  await server.analysed();
  expect((await server.json("view?name=news")).passages[0].text).toBe("Heavy rain flooded a valley.");
  expect((await server.json("stories?name=news")).stories).toEqual(stories);
  expect(existsSync(join(folder, "other.edits.json"))).toBe(true);
});

test("a restart analyses only what has changed, or what the cache has lost", async () => {
  const folder = scratchFolder({ "news.wav": WAV, "news.srt": SRT, "other.txt": TEXT });
  const env = { STORYSEAM_CACHE: scratchFolder() };
  const statesOf = async (server) =>
    (await server.json("library")).recordings.map(({ status }) => status.state);
  const first = await served(folder, [], env);
  await first.analysed();
  const stories = await first.json("stories?name=news");
  await first.stop("SIGKILL");

  writeFileSync(join(folder, "other.txt"), `${TEXT}That is all.\n`);
  const second = await served(folder, [], env);
  expect((await statesOf(second))[0]).toBe("unreviewed");
  expect(await second.json("stories?name=news")).toEqual(stories);
  await second.analysed();
  expect((await second.json("view?name=other")).passages.at(-1).text).toMatch(/That is all/);
  await second.stop();

  const third = await served(folder, [], env);
  expect(await statesOf(third)).toEqual(["unreviewed", "unreviewed"]);
  rmSync(env.STORYSEAM_CACHE, { recursive: true });
  expect(await third.json("view?name=news")).toEqual({ state: "waiting" });
  await third.analysed();
  expect(await third.json("stories?name=news")).toEqual(stories);
});

test("audio goes to the transcription server that is named, and a failure there can be tried again", async () => {
  const { url, uploads } = await speechServer(asOpenAi, fault(401, "no key"));
  const server = await served(scratchFolder({ "news.wav": WAV }), ["--transcribe", url], {
    OPENAI_API_KEY: "",
  });
  expect((await server.analysed()).recordings[0].status.error).toMatch(/needs a key/);
  await server.api("retry?name=news", { method: "POST" });
  await server.api("view?name=news");
  await server.analysed();
  expect((await server.json("view?name=news")).passages[0].text).toMatch(/^Floods/);
  await server.api("scan", { method: "POST" });
  expect((await server.analysed()).recordings[0]).toMatchObject({
    hasTranscript: true,
    status: { unit: "second" },
  });
  expect(uploads).toHaveLength(2);
});
