import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../testing/folders.ts";
import { needProgram } from "../../../testing/programs.ts";
import { SECONDS, SRT, WAV } from "./bulletin.ts";
import { contentsOf, expectRefusal, start } from "./running.ts";
import { asOpenAi, fault, speechServer } from "./speech-server.ts";

const KEY = "sk-test-0123456789";
const run = (...call: Parameters<typeof start>) => start(...call).ended;
const saved = (folder: string, name = "a.json") => JSON.parse(readFileSync(join(folder, name), "utf8"));

test("long audio is cut in pauses, loses no sample, gets its times back, and is paid for once", async () => {
  const { url, uploads } = await speechServer(asOpenAi);
  const folder = scratchFolder({ "a.wav": WAV });
  const call = `segment a.wav --format json --transcribe ${url} --transcribe-piece 25 --transcribe-language en`;
  const first = await run(folder, call);
  expect(first.status, first.stderr).toBe(0);
  expect(Buffer.concat(uploads.map(({ wav }) => wav.subarray(44))).equals(WAV.subarray(44))).toBe(true);
  // The bulletin's long pauses are from 16.6 to 19.6 s, and from 36.2 to 39.2 s.
  const cuts = [uploads[0].seconds, uploads[0].seconds + uploads[1].seconds];
  expect(cuts).toEqual([expect.closeTo(18.1, 0), expect.closeTo(37.7, 0)]);
  expect([...uploads[0].form].filter(([name]) => name !== "file")).toEqual([
    ["model", "whisper-1"],
    ["language", "en"],
    ["response_format", "verbose_json"],
    ["timestamp_granularities[]", "word"],
    ["timestamp_granularities[]", "segment"],
  ]);
  expect([uploads[0].url, uploads[0].headers.authorization]).toEqual(["/v1/audio/transcriptions", undefined]);
  expect(saved(folder)).toMatchObject({
    language: "en",
    segments: [0, ...cuts].map((cut) => ({
      text: "Floods, again.",
      words: [{ word: "Floods,", start: expect.closeTo(cut + 0.5) }, { end: expect.closeTo(cut + 2) }],
    })),
  });
  expect((await run(folder, call)).stdout).toBe(first.stdout);
  expect([uploads.length, readdirSync(folder)]).toEqual([3, ["a.json", "a.wav"]]);
});

test("429, 500, a time-out, a stalled body, a lost connection and an empty reply are retried", async () => {
  const { url, uploads } = await speechServer(
    asOpenAi,
    fault(429, "Rate limit reached"),
    () => {},
    asOpenAi,
    (_, response) => void response.end(),
    fault(500, "The server had an error"),
    asOpenAi,
    (_, response) => void response.write('{"text": '),
    (_, response) => void response.destroy(),
  );
  const folder = scratchFolder({ "a.wav": WAV });
  const done = await run(folder, `transcribe a.wav --url ${url} --piece 25 --timeout 2`);
  expect([done.status, done.stdout], done.stderr).toEqual([0, "a.json\n"]);
  expect([uploads.length, saved(folder).segments.length]).toEqual([9, 3]);
});

test("after a failure, a rerun sends only the pieces that are left", async () => {
  const { url, uploads } = await speechServer(
    asOpenAi,
    asOpenAi,
    fault(429, "No credit", {}, "insufficient_quota"),
  );
  const folder = scratchFolder({ "a.wav": WAV });
  const call = `transcribe a.wav --url ${url} --piece 25`;
  const failed = await run(folder, call);
  expect([failed.status, uploads.length]).toEqual([1, 2]);
  expect(failed.stderr).toMatch(/from piece 2 of 3\nerror: a\.wav: http.* 429 No credit\n$/);
  expect(readdirSync(folder)).not.toContain("a.json");
  await run(folder, call);
  expect(uploads).toHaveLength(4);
  const unbroken = scratchFolder({ "a.wav": WAV });
  await run(unbroken, call);
  expect([saved(folder), readdirSync(folder)]).toEqual([saved(unbroken), ["a.json", "a.wav"]]);
});

test("a piece of speech that comes back without words is pointed out", async () => {
  const { url } = await speechServer(asOpenAi, asOpenAi, () => ({ text: "" }));
  const { status, stderr } = await run(
    scratchFolder({ "a.wav": WAV }),
    `transcribe a.wav --url ${url} --piece 25`,
  );
  expect(status).toBe(0);
  expect(stderr).toMatch(/warning: a\.wav: the server heard no words from 00:00:1[78].* to 00:00:3[78]/);
});

test.for([
  ["text alone", () => ({ text: "Floods again." }), /the reply has no times/],
  ["a page", (_, response) => void response.end("<html>"), /not JSON/],
  ["whisper.cpp's failure", () => ({ error: "failed to read audio data" }), /failed to read audio data/],
  ["no words for plain speech", () => ({ text: "", segments: [] }), /heard no words/],
  ["an hour's wait", fault(429, "Later", { "retry-after-ms": "", "retry-after": "3600" }), /429 Later/],
  [
    "a proxy's page",
    (_, response) => void response.writeHead(404).end("<html>No</html>"),
    /answers 404 \(does the URL lack/,
  ],
  ["a wrong key", fault(401, `Incorrect API key: ${KEY.slice(0, 12)}`), /refuses the key/],
  ["the key itself", fault(400, `Bad header Bearer ${KEY}`), /Bearer \*\*\*/],
] as const)("a reply of %s is one error, with nothing saved or given away", async ([, answer, message]) => {
  const { url, uploads } = await speechServer(answer);
  const folder = scratchFolder({ "a.wav": WAV });
  const env = { OPENAI_API_KEY: KEY, OPENAI_LOG: "debug" };
  const { status, stdout, stderr } = await run(folder, `transcribe a.wav --url ${url} --debug`, env);
  expect(/^error: a\.wav: .*/m.exec(stderr)[0]).toMatch(message);
  expect(stderr).not.toContain("sk-");
  expect([status, stdout, uploads.length, readdirSync(folder)]).toEqual([1, "", 1, ["a.wav"]]);
});

test("audio and the key go only to the URL that was named", async () => {
  const other = await speechServer(asOpenAi);
  const named = await speechServer(
    asOpenAi,
    fault(307, "", { location: `${other.url}/audio/transcriptions` }),
  );
  const folder = scratchFolder({ "a.wav": WAV });
  const env = { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: other.url, OPENAI_ORG_ID: "org-1" };
  expect((await run(folder, "segment a.wav", env)).status).toBe(0);
  expectRefusal(await run(folder, "segment a.wav --transcribe=", env), 2, /--transcribe is empty/);
  expectRefusal(await run(folder, "segment a.wav --transcribe=localhost", env), 1, /needs a URL/);
  const withPassword = await run(
    folder,
    `transcribe a.wav --url ${named.url.replace("//", "//me:hunter2@")}`,
    env,
  );
  expectRefusal(withPassword, 1, /^(?!.*hunter2).*password/);
  expect((await run(folder, `transcribe a.wav --url ${named.url}`, env)).stderr).toContain("redirects (307)");
  const { stderr } = await run(
    folder,
    `transcribe a.wav --url ${named.url}/audio/transcriptions?token=hunter2`,
    env,
  );
  expect(named.uploads[1]).toMatchObject({
    url: "/v1/audio/transcriptions?token=hunter2",
    headers: { authorization: `Bearer ${KEY}` },
  });
  expect(named.uploads[1].headers).not.toHaveProperty("openai-organization");
  expect(stderr + JSON.stringify(saved(folder))).not.toMatch(/hunter2|sk-/);
  expect(other.uploads).toEqual([]);
});

test("a batch transcribes what lacks times, keeps other files, and then knows that it is done", async () => {
  const { url, uploads } = await speechServer(asOpenAi);
  const notes = '{"uploader": "me"}';
  const folder = scratchFolder({ "in/a.wav": WAV, "in/a.json": notes, "in/b.wav": WAV, "in/b.srt": SRT });
  const call = `segment in --out out --transcribe ${url}`;
  expect((await run(folder, call)).status).toBe(0);
  expect(contentsOf(folder, "in")).toMatchObject({
    "a.json": notes,
    "a.wav.json": expect.stringContaining("Floods"),
  });
  expect(saved(folder, "out/a.stories.json").language).toBe("en");
  expect((await run(folder, call)).stderr).toContain("skipped 2");
  expect((await run(folder, `transcribe in --url ${url}`)).stdout).toBe("in/a.wav.json\nin/b.srt\n");
  expect(uploads.map(({ seconds }) => seconds)).toEqual([expect.closeTo(SECONDS)]);
});

test("PocketSphinx hears each spoken word at its place in the recording", async (context) => {
  for (const program of ["pocketsphinx_continuous", "espeak-ng", "ffmpeg"]) needProgram(context, program);
  const folder = scratchFolder({
    "words.gram": "#JSGF V1.0; grammar g; public <s> = (weather | money | football)+;",
  });
  const inFolder = (program: string, args: string) =>
    execFileSync(program, args.split(" "), { cwd: folder, encoding: "utf8", stdio: "pipe" });
  const spoken = { weather: 1, money: 5, football: 12 };
  for (const word in spoken) inFolder("espeak-ng", `-v en-us -s 130 -w ${word}.wav ${word}`);
  const delays = Object.values(spoken).map((second, at) => `[${at}]adelay=${1000 * second}[d${at}];`);
  const mix = `${delays.join("")}[d0][d1][d2]amix=3:normalize=0,apad=pad_dur=1`;
  inFolder(
    "ffmpeg",
    `-i weather.wav -i money.wav -i football.wav -filter_complex ${mix} -ar 44100 -ac 2 a.wav`,
  );
  const { url, uploads } = await speechServer(({ wav }) => {
    writeFileSync(join(folder, "upload.wav"), wav);
    const lines = inFolder(
      "pocketsphinx_continuous",
      "-infile upload.wav -jsgf words.gram -time yes -remove_silence no",
    );
    const words = [...lines.matchAll(/^([a-z]+) ([\d.]+) ([\d.]+) /gm)].map(([, word, start, end]) => ({
      word,
      start: Number(start),
      end: Number(end),
    }));
    return { language: "english", text: words.map(({ word }) => word).join(" "), words };
  });
  const { status, stderr } = await run(folder, `transcribe a.wav --url ${url} --piece 10`);
  expect([status, uploads.length], stderr).toEqual([0, 2]);
  expect(saved(folder).segments.flatMap(({ words }) => words)).toMatchObject(
    Object.entries(spoken).map(([word, second]) => ({ word, start: expect.closeTo(second, 0) })),
  );
});
