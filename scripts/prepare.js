// Builds the CLI when npm installs this repository from a git URL. npm cannot install the workspace, so pnpm does.
import { execSync } from "node:child_process";

// pnpm runs this too, after every install, but its scripts build for themselves.
if (!process.env.npm_execpath?.includes("pnpm")) {
  // npm hands its own flags down, and `--global` among them would be obeyed.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_config_(global|location|prefix|force)$/i.test(name),
    ),
  );
  for (const command of ["install --frozen-lockfile --config.confirmModulesPurge=false", "build"]) {
    execSync(`npx --yes pnpm@10 ${command}`, { env, stdio: "inherit" });
  }
}
