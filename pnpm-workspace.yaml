packages:
  - packages/*
  - apps/*
  - bench

# Lets `npx pnpm@10 <script>` work in a fresh clone, with whichever pnpm 10 it finds.
verifyDepsBeforeRun: install
managePackageManagerVersions: false

# Optional peers, such as the GPL pitchfinder, must never arrive by default.
autoInstallPeers: false

ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract
