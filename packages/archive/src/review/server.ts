import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { StoryseamError } from "@storyseam/core";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { onExit } from "signal-exit";
import { ConflictError } from "../edits/editor.ts";
import { FileError } from "../files/file-error.ts";
import { isFolder } from "../files/input.ts";
import { loadModel } from "../learning/models.ts";
import { serverOf } from "../transcription/server.ts";
import { AudioCopies } from "./audio-copies.ts";
import { ownPagesOnly } from "./confinement.ts";
import { withinFolder } from "./failure.ts";
import { Jobs } from "./jobs.ts";
import { Library, type LibraryOptions } from "./library.ts";
import { nameIn, recordingRoutes } from "./routes.ts";
import { checkUpload, receiveFile, sendFile } from "./transfer.ts";

/** Options of {@link serveFolder}. */
export interface ServeOptions extends LibraryOptions {
  /** 0 takes any that is free. */
  port: number;
  /** The largest file that may be added, in megabytes. */
  maxUpload: number;
  /** The folder of the built dashboard. */
  screens: string;
  /** A script that calls `runTask`. */
  worker: URL;
  /** Told of each failure that is a fault in storyseam. */
  onFault: (error: Error) => void;
}

const LOOPBACK = "127.0.0.1";
const PAGE_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/** A report is anyone's HTML. It may be looked at, but may run nothing and fetch nothing. */
const REPORT_POLICY =
  "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'";
const PORT_REASONS: Record<string, string> = { EADDRINUSE: "is in use", EACCES: "needs more privileges" };

/** Serves the dashboard for a folder, on loopback only, until the process ends. Returns its address. */
export async function serveFolder(folder: string, options: ServeOptions): Promise<string> {
  const { port, maxUpload, screens, worker, onFault, ...analysing } = options;
  if (!(await isFolder(folder))) throw new FileError(folder, "no such folder");
  await loadModel(options.model);
  if (options.transcribe !== undefined) serverOf(options);

  const scratch = mkdtempSync(join(tmpdir(), "storyseam-serve-"));
  onExit(() => rmSync(scratch, { recursive: true, force: true }));
  const jobs = new Jobs(worker);
  const library = new Library(folder, jobs, scratch, analysing);

  const uploadOf = (context: Context) => ({ folder, name: nameIn(context), mostMegabytes: maxUpload });

  const app = new Hono()
    .use(async (context, next) => {
      context.header("Content-Security-Policy", PAGE_POLICY);
      context.header("X-Content-Type-Options", "nosniff");
      context.header("Cache-Control", "no-cache");
      await next();
    }, ownPagesOnly)
    .get("/api/library", async (context) => context.json(await library.view()))
    .post("/api/scan", async (context) => {
      await library.scan();
      return context.json(await library.view());
    })
    .post("/api/adapt", async (context) => {
      await library.adapt();
      return context.json(await library.view());
    })
    .get("/api/room", async (context) => {
      await checkUpload(uploadOf(context), Number(context.req.query("bytes")));
      return context.body(null, 204);
    })
    .put("/api/file", async (context) => {
      await receiveFile(uploadOf(context), context.req.raw);
      return context.body(null, 201);
    })
    .get("/api/report", async (context) => {
      const page = await library.reportPage(nameIn(context));
      context.header("Content-Security-Policy", REPORT_POLICY);
      return sendFile(context, page, "text/html; charset=utf-8");
    })
    .route("/api", recordingRoutes(library, new AudioCopies(jobs, scratch)))
    .get("*", serveStatic({ root: screens }))
    .onError((error, context) => {
      const status = statusOf(error);
      if (status === 500) onFault(error);
      return context.json({ error: withinFolder(folder, error.message) }, status);
    });

  const server = createServer({ requestTimeout: 0 }, getRequestListener(app.fetch)).listen(port, LOOPBACK);
  await once(server, "listening").catch((cause) => {
    const reason = PORT_REASONS[cause.code] ?? `cannot be opened (${cause.code})`;
    throw new StoryseamError(`port ${port} ${reason}; choose another with --port`, { cause });
  });
  await library.scan().catch((error) => {
    server.close();
    throw error;
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

function statusOf(error: Error): HTTPException["status"] {
  if (error instanceof HTTPException) return error.status;
  if (error instanceof ConflictError) return 409;
  return error instanceof StoryseamError ? 422 : 500;
}
