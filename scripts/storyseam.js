// Runs the CLI from the checkout.
import "./build.js";

// pnpm starts scripts at the root, but the user's paths are relative to where they typed.
process.chdir(process.env.INIT_CWD ?? ".");
await import("../apps/cli/dist/storyseam.js");
