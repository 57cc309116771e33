// Rebuilds the bundled model: `pnpm train-models CORPORA`, where CORPORA holds the folders named below.
import { createHash } from "node:crypto";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readCorpus } from "../packages/archive/src/index.ts";
import { type Corpus, type Genre, train } from "../packages/segmenter/src/index.ts";
import type { DefaultModel } from "../packages/segmenter/src/model/model.ts";
import { pack } from "../packages/segmenter/src/model/packing.ts";

const GENRE_OF_CORPUS: Record<string, Genre> = {
  "news-en-audio": "news",
  "news-zh": "news",
  "reading-zh-audio": "reading",
  "podcasts-zh": "talk",
  "podcasts-en": "talk",
  "meetings-ami": "meeting",
  "meetings-icsi": "meeting",
};
const MODELS = join(import.meta.dirname, "../packages/segmenter/models");

/** A module for each part, so that any bundler can load them one by one. */
function writeBundle({ parts }: DefaultModel): void {
  for (const file of readdirSync(MODELS)) if (file.endsWith(".js")) rmSync(join(MODELS, file));
  const digest = createHash("sha256");
  const loaders = parts.map((part) => {
    const [key, text] = [`${part.kind}-${part.name}`, pack(part)];
    digest.update(text);
    writeFileSync(join(MODELS, `${key}.js`), `export default '${text}';\n`);
    return `  "${key}": () => import("./${key}.js"),\n`;
  });
  writeFileSync(
    join(MODELS, "index.js"),
    `export const DIGEST = "${digest.digest("hex").slice(0, 16)}";\nexport const PARTS = {\n${loaders.join("")}};\n`,
  );
}

const [given] = process.argv.slice(2);
if (!given) {
  console.error("usage: pnpm train-models CORPORA");
  process.exit(2);
}
const corpora: Corpus[] = [];
for (const [name, genre] of Object.entries(GENRE_OF_CORPUS)) {
  console.error(`Reading ${name}`);
  const recordings = await readCorpus(resolve(process.env.INIT_CWD ?? ".", given, name, "train"), {
    cache: false,
  });
  corpora.push({ name, genre, recordings });
}
const onProgress = (fraction: number) => console.error(`Training: ${Math.round(100 * fraction)}%`);
writeBundle((await train(corpora, { onProgress })) as DefaultModel);
