import type { Learner } from "@storyseam/classifiers";
import { type LabelledRecording, StoryseamError } from "@storyseam/core";
import { learnLexicon } from "@storyseam/text";
import type { Columns } from "../features/columns.ts";
import type { DefaultModel, ExpertPart, Genre, LanguagePart, Part } from "../model/model.ts";
import { spokenSeconds, storiesIn } from "../rate.ts";
import { sum } from "../sorted.ts";
import { adaptModel } from "./adaptation.ts";
import { trainDelivery } from "./delivery.ts";
import { makeExamples, readText, type Text } from "./examples.ts";
import { heardLessons, type Lessons, prepareLessons } from "./expert.ts";
import { fitGeneral, type GeneralLesson, prepareGeneral } from "./general.ts";
import { fitJudge, fitPlainJudge, type Schooling } from "./judge.ts";
import { learnProfiles, leastLikeness } from "./profiles.ts";

/** Recordings of one kind, such as the episodes of a show. */
export interface Corpus {
  name: string;
  recordings: LabelledRecording[];
  /** Lets `genre` choose this corpus's expert. */
  genre?: Genre;
}

export interface DefaultTrainOptions {
  learner?: Learner;
  seed?: number;
  /** A model to adapt, in place of starting from nothing. */
  from?: DefaultModel;
  onProgress?: (fraction: number) => void;
}

/** With fewer corpora there is too little variety to learn what carries over to other kinds of speech. */
const LEAST_CORPORA_FOR_GENERAL = 3;
const LEAST_BOUNDARIES = 3;

/** A corpus's texts in one language. */
interface Shelf {
  name: string;
  genre: Genre | undefined;
  texts: Text[];
}

/** Trains the default recipe: an expert on the wording of each corpus, and one judge of delivery on all the audio. */
export async function trainDefault(
  corpora: readonly Corpus[],
  options: DefaultTrainOptions = {},
): Promise<DefaultModel> {
  const { learner = "boosting", seed = 0, from, onProgress } = options;
  const schooling = { learner, seed };
  const recordings = corpora.flatMap((corpus) => corpus.recordings);
  const boundaryCount = recordings.reduce((count, { reference }) => count + reference.boundaries.length, 0);
  if (boundaryCount < LEAST_BOUNDARIES) {
    throw new StoryseamError(
      `training needs at least ${LEAST_BOUNDARIES} boundaries, and the references hold ${boundaryCount}`,
    );
  }
  if (from && learner !== "boosting") throw new StoryseamError("a model can be adapted only by boosting");
  if (from) return adaptModel(from, recordings, { seed, onProgress });
  const languages = await shelve(corpora);
  const shelfCount = [...languages.values()].flat().length;
  let stepsDone = 0;
  const stepDone = () => onProgress?.(++stepsDone / (shelfCount + languages.size + 2));

  const texts = [...languages.values()].flat().flatMap((shelf) => shelf.texts);
  const delivery = await trainDelivery(
    corpora.map((corpus) => corpus.recordings),
    new Map(texts.map(({ recording, wording }) => [recording, wording])),
    schooling,
  );
  const parts: Part[] = delivery ? [delivery.part] : [];
  stepDone();
  const generalLessons: GeneralLesson[][] = [];
  for (const [name, shelves] of languages) {
    const lexicon = learnLexicon(
      shelves.flatMap(({ texts }) => texts.map(({ wording }) => wording.terms)),
      { size: name === "zh" ? 30_000 : 8000, width: 32, seed },
    );
    const profiles = learnProfiles(shelves.map(({ texts }) => texts.map(({ wording }) => wording)));
    const experts = shelves.map((shelf, index) => ({
      name: shelf.name,
      genre: shelf.genre,
      profile: profiles[index],
      leastLikeness: leastLikeness(
        shelf.texts.map(({ wording }) => wording),
        profiles[index],
      ),
    }));
    const language: LanguagePart = { kind: "language", name, lexicon, experts };
    parts.push(language);
    stepDone();
    const taught: Lessons[] = [];
    for (const shelf of shelves) {
      const lessons = prepareLessons(await makeExamples(shelf.texts, lexicon), seed);
      parts.push(await trainExpert(shelf, lessons, delivery?.tables, schooling));
      taught.push(lessons);
      stepDone();
    }
    if (shelfCount < LEAST_CORPORA_FOR_GENERAL) continue;
    const general = prepareGeneral(taught, seed);
    language.phrases = general.phrases;
    generalLessons.push(general.lessons);
  }
  if (generalLessons.length > 0)
    parts.push({ kind: "general", name: "all", ...(await fitGeneral(generalLessons.flat(), schooling)) });
  stepDone();
  if (parts.length === 0)
    throw new StoryseamError("training needs audio with references in seconds, or transcripts");
  return { recipe: "default", parts };
}

async function shelve(corpora: readonly Corpus[]): Promise<Map<string, Shelf[]>> {
  const languages = new Map<string, Shelf[]>();
  const names = new Set<string>();
  for (const { name, genre, recordings } of corpora) {
    const shelves = new Map<string, Shelf>();
    for (const recording of recordings) {
      const text = await readText(recording);
      if (!text) continue;
      const { language } = text.wording;
      let shelf = shelves.get(language);
      if (!shelf) {
        shelf = { name: names.has(name) ? `${name}-${names.size}` : name, genre, texts: [] };
        names.add(shelf.name);
        shelves.set(language, shelf);
        languages.set(language, [...(languages.get(language) ?? []), shelf]);
      }
      shelf.texts.push(text);
    }
  }
  return languages;
}

async function trainExpert(
  { name, texts }: Shelf,
  lessons: Lessons,
  pauseTables: ReadonlyMap<LabelledRecording, Columns> | undefined,
  schooling: Schooling,
): Promise<ExpertPart> {
  const heard = heardLessons(lessons, (text) => pauseTables?.get(texts[text].recording));
  return {
    kind: "expert",
    name,
    phrases: lessons.phrases,
    ...(await fitJudge(lessons, schooling)),
    storiesInHour: lessons.isLoose ? storiesInHour(texts) : undefined,
    heard: heard && (await fitPlainJudge(heard, schooling)),
  };
}

function storiesInHour(texts: readonly Text[]): number {
  return (
    sum(texts.map(({ recording }) => recording.reference.boundaries.length + 1)) /
    sum(texts.map(({ wording }) => storiesIn(spokenSeconds(wording), 1)))
  );
}
