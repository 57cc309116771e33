export { default } from "@storyseam/archive/batch-thread";
