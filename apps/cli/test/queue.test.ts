import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../../testing/folders.ts";
import { needProgram } from "../../../testing/programs.ts";
import { archiveOf, resultCount } from "./archive.ts";
import { SRT, WAV } from "./bulletin.ts";
import { BIN, contentsOf, expectRefusal, start, storyseam, until } from "./running.ts";
import { asOpenAi, speechServer } from "./speech-server.ts";

const PASSWORD = "hunter2";

/** A Redis on loopback. Its `restart` kills it and starts it again, with its data or without. */
async function startRedis(context) {
  needProgram(context, "redis-server");
  const finder = createServer().listen(0, "127.0.0.1");
  await once(finder, "listening");
  const { port } = finder.address();
  await once(finder.close(), "close");
  let [server, dir] = [undefined, scratchFolder()];
  const launch = async () => {
    const settings = { port, dir, bind: "127.0.0.1", requirepass: PASSWORD, appendonly: "yes", save: "" };
    server = spawn(
      "redis-server",
      Object.entries(settings).flatMap(([name, value]) => [`--${name}`, `${value}`]),
    );
    let log = "";
    server.stdout.on("data", (text) => (log += text));
    await until(() => log.includes("Ready to accept"));
  };
  const stop = async () => server.kill("SIGKILL") && (await once(server, "close"));
  await launch();
  onTestFinished(stop);
  const restart = async ({ keepsData }) => {
    await stop();
    if (!keepsData) dir = scratchFolder();
    await launch();
  };
  return { url: `redis://:${PASSWORD}@127.0.0.1:${port}`, stop, restart };
}

test("of 200 recordings none is lost or differs, though a worker, the submitter and Redis are killed", {
  timeout: 240_000,
}, async (context) => {
  const { url, restart } = await startRedis(context);
  const folder = scratchFolder(archiveOf(200));
  const call = (out: string) => `segment in --out ${out} --catalogue ${out}.csv --count 2`;
  const workers = [1, 2].map(() => start(folder, `worker --queue ${url} --root . --jobs 1`));
  const reaches = (count: number) => until(() => resultCount(folder, "queued") >= count);

  const first = start(folder, `${call("queued")} --queue ${url}`);
  await reaches(20);
  await restart({ keepsData: false });
  await reaches(50);
  first.child.kill("SIGKILL");
  const second = start(folder, `${call("queued")} --queue ${url}`);
  await until(() => second.stderr.includes("queued for"));
  // A worker takes its next job as it ends one, so this one dies with a job in hand.
  const told = workers[0].stderr.length;
  await until(() => workers[0].stderr.includes("wrote", told));
  workers[0].child.kill("SIGKILL");
  expect(resultCount(folder, "queued")).toBeLessThan(200);
  await restart({ keepsData: true });

  const [alone, { status, stderr }] = await Promise.all([
    start(folder, `${call("alone")} --no-cache`).ended,
    second.ended,
  ]);
  expect([alone.status, status], stderr).toEqual([0, 0]);
  expect(stderr).toMatch(/connection is lost.*connected again/s);
  expect(resultCount(folder, "queued")).toBe(200);
  expect(contentsOf(folder, "queued")).toEqual(contentsOf(folder, "alone"));
  expect(readFileSync(join(folder, "queued.csv"))).toEqual(readFileSync(join(folder, "alone.csv")));
  expect(stderr + workers[1].stderr).not.toContain(PASSWORD);
  workers[1].child.kill("SIGTERM");
  expect((await workers[1].ended).status).toBe(0);
});

test("a worker stays under its roots, uses only its own server, and retries what fails", async (context) => {
  const { url, stop } = await startRedis(context);
  const [own, named] = [await speechServer(asOpenAi), await speechServer(asOpenAi)];
  const folder = scratchFolder({
    "root/in/good.wav": WAV,
    "root/in/bad.mp3": "",
    "root/in/sub/escape.srt": SRT,
    "root-2/private.srt": SRT,
  });
  mkdirSync(join(folder, "root/out"));
  symlinkSync(join(folder, "root-2/private.srt"), join(folder, "root/in/link.srt"));
  symlinkSync(join(folder, "root-2"), join(folder, "root/out/sub"));
  const env = { STORYSEAM_CACHE: join(folder, "cache"), STORYSEAM_REDIS_PASSWORD: PASSWORD };
  const worker = start(
    folder,
    `worker --queue ${url.replace(/:\w+@/, "")} --root root --transcribe ${own.url}`,
    env,
  );
  const { status, stderr } = await start(
    folder,
    `segment root/in --out root/out --queue ${url} --transcribe ${named.url}`,
  ).ended;
  expect(status).toBe(1);
  expect(stderr).toMatch(/link\.srt: this is not under any --root/);
  expect(stderr).toMatch(/escape\.stories\.json: this is not under any --root/);
  expect(stderr).toMatch(/of 1 recording .*; 3 failed: root\/in\/bad\.mp3, /);
  expect(worker.stderr.match(/bad\.mp3: the file is empty/g)).toHaveLength(3);
  expect([own.uploads.length, named.uploads.length]).toEqual([1, 0]);
  expect([readdirSync(folder), readdirSync(join(folder, "root-2"))]).toEqual([
    ["root", "root-2"],
    ["private.srt"],
  ]);

  const wrong = await start(
    folder,
    `worker --queue ${url.replace(PASSWORD, "swordfish")} --root root --debug`,
  ).ended;
  expect([wrong.status, wrong.stderr.includes("swordfish")]).toEqual([1, false]);
  expect(wrong.stderr).toMatch(/^error: redis:\/\/127\.0\.0\.1:\d+: WRONGPASS/);
  await stop();
  expectRefusal(storyseam(folder, `worker --queue ${url} --root root`), 1, /ECONNREFUSED/);
  worker.child.kill("SIGTERM");
  expect((await worker.ended).status).toBe(0);
});

test("without BullMQ, a queue gives the install command", () => {
  const folder = scratchFolder({ "in/a.srt": SRT });
  for (const name of ["dist", "package.json"])
    cpSync(join(BIN, "../..", name), join(folder, name), { recursive: true });
  const tinypool = dirname(createRequire(BIN).resolve("tinypool/package.json"));
  cpSync(tinypool, join(folder, "node_modules/tinypool"), { recursive: true });
  const args = "dist/storyseam.js segment in --out out --queue redis://127.0.0.1:1".split(" ");
  expectRefusal(
    spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" }),
    1,
    /npm install bullmq ioredis/,
  );
});

test("a queue's URL that cannot be read is not repeated", () => {
  expectRefusal(
    storyseam(".", "worker --queue redis://:hunter2@:port --root ."),
    1,
    /^(?!.*hunter2).*needs a URL/,
  );
});
