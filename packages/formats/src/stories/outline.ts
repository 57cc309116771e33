import type { Story } from "@storyseam/core";

interface OutlineEntry {
  story: Story;
  /** Its place among its siblings, from 0. */
  index: number;
  /** Such as `2`, or for a sub-topic `2.1`. */
  number: string;
  isSubTopic: boolean;
}

/** Each story, followed by its sub-topics. */
export function outline(stories: readonly Story[]): OutlineEntry[] {
  return stories.flatMap((story, at) => [
    { story, index: at, number: `${at + 1}`, isSubTopic: false },
    ...(story.stories ?? []).map((part, index) => ({
      story: part,
      index,
      number: `${at + 1}.${index + 1}`,
      isSubTopic: true,
    })),
  ]);
}
