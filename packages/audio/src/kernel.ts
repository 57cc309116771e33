import { type Kernel as AnyKernel, kernelMaker } from "@storyseam/core";
import { KERNEL_BASE64 } from "../generated/kernel.ts";

/** The inner loops in `kernel/`, documented there. */
type Routine =
  | "widen"
  | "mix"
  | "resample"
  | "hopMoments"
  | "framePowers"
  | "bandPowers"
  | "toDecibels"
  | "halveRate"
  | "lowPass"
  | "findCandidates"
  | "choosePath";

export type Kernel<Name extends string> = AnyKernel<Routine, Name>;

/** Makes the routines, with a memory of their own that holds float arrays of the given lengths. */
export const createKernel: <Name extends string>(lengths: Record<Name, number>) => Kernel<Name> =
  kernelMaker<Routine>(KERNEL_BASE64);
