/**
 * A failure that the user can act on: bad input, a limit, controls that cannot be met.
 * Its message is one line that names the cause. Any other error is a fault in storyseam.
 */
export class StoryseamError extends Error {
  override name = "StoryseamError";
}
