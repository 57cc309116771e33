import { basename, extname } from "node:path";
import { StoryseamError } from "@storyseam/core";
import { STORY_FORMATS, writeStories } from "@storyseam/formats";
import { explainBoundary } from "@storyseam/segmenter";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import * as v from "valibot";
import { resultOf } from "../edits/edits.ts";
import { FileError } from "../files/file-error.ts";
import type { AudioCopies } from "./audio-copies.ts";
import type { Library } from "./library.ts";
import { storiesView } from "./marks.ts";
import { sendFile } from "./transfer.ts";

const MOST_COMMAND_BYTES = 64 << 10;

const number = v.pipe(v.number(), v.finite());
const place = v.pipe(number, v.minValue(0));
const COMMAND = v.object({
  revision: v.string(),
  command: v.variant("kind", [
    v.object({ kind: v.picklist(["accept", "reject"]), place }),
    v.object({ kind: v.literal("acceptAll") }),
    v.object({ kind: v.picklist(["undo", "redo"]) }),
    v.object({ kind: v.literal("move"), place, to: place }),
    v.object({ kind: v.literal("shift"), place, by: number }),
    v.object({ kind: v.literal("rename"), place, title: v.string() }),
    v.object({ kind: v.literal("count"), count: v.pipe(number, v.integer(), v.minValue(1)) }),
  ]),
});

function checked<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown): Output {
  const { success, output, issues } = v.safeParse(schema, value);
  if (!success) throw new HTTPException(400, { message: `the request is malformed: ${issues[0].message}` });
  return output;
}

export const nameIn = (context: Context): string => checked(v.string(), context.req.query("name"));

/** What can be asked of one recording, which the query's `name` names. */
export function recordingRoutes(library: Library, copies: AudioCopies): Hono {
  const analysed = async (context: Context) => {
    const opened = await library.open(nameIn(context));
    if (!("state" in opened)) return opened;
    if (opened.state === "failed") throw new StoryseamError(opened.error);
    throw new HTTPException(503, { message: "the recording is being analysed" });
  };
  const withEdits = async (context: Context) => {
    const opened = await analysed(context);
    const { study, editor, editsPath } = opened;
    const state = await editor.read();
    const { edits = study.proposal } = state;
    if ((edits.duration === null) !== (study.view.unit === "line"))
      throw new FileError(editsPath, `the recording now counts ${study.view.unit}s, and these edits do not`);
    return { ...opened, state, result: resultOf(edits) };
  };
  const audioOf = async (context: Context) => {
    const { audio, name } = (await library.find(nameIn(context))).files;
    if (!audio) throw new HTTPException(404, { message: `${name}: the recording has no audio` });
    return audio;
  };

  return new Hono()
    .get("/view", async (context) => {
      const opened = await library.open(nameIn(context));
      return context.json("state" in opened ? opened : opened.study.view);
    })
    .post("/retry", (context) => {
      library.retry(nameIn(context));
      return context.body(null, 204);
    })
    .get("/tracks", async (context) => context.body((await analysed(context)).study.tracks))
    .get("/stories", async (context) => {
      const { study, state } = await withEdits(context);
      return context.json(storiesView(study, state));
    })
    .post("/stories", bodyLimit({ maxSize: MOST_COMMAND_BYTES }), async (context) => {
      const { command, revision } = checked(COMMAND, await context.req.json().catch(() => undefined));
      const { study, editor } = await withEdits(context);
      return context.json(storiesView(study, await editor.perform(command, revision, study)));
    })
    .get("/reasons", async (context) => {
      const { study } = await analysed(context);
      return context.json(
        explainBoundary(study.analysis, checked(place, Number(context.req.query("place")))),
      );
    })
    .get("/export", async (context) => {
      const format = checked(v.picklist(STORY_FORMATS.map(({ name }) => name)), context.req.query("format"));
      const { study, files, result } = await withEdits(context);
      const audioName = files.audio && basename(files.audio);
      return context.text(writeStories(result, format, { transcript: study.transcript, audioName }));
    })
    .get("/audio", async (context) => {
      const path = await copies.playable(await audioOf(context), context.req.query("decoded") !== undefined);
      // Browsers tell audio by its content.
      return sendFile(context, path, "application/octet-stream");
    })
    .get("/chaptered", async (context) => {
      const audio = await audioOf(context);
      const path = await copies.chaptered(audio, writeStories((await withEdits(context)).result, "json"));
      context.header("X-Extension", encodeURIComponent(extname(path)));
      return sendFile(context, path, "application/octet-stream");
    });
}
