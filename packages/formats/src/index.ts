export { readReference, readSegmentation } from "./references/read.ts";
export { STORY_FORMATS, type StoryFormat, type WriteOptions, writeStories } from "./stories/write.ts";
export { MAX_TEXT_BYTES, type ReadOptions } from "./syntax/decode.ts";
export { readTranscript } from "./transcripts/read.ts";
