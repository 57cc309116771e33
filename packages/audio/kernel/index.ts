export { mix, resample, widen } from "./mono";
export { choosePath } from "./path";
export { framePowers, hopMoments } from "./power";
export { bandPowers } from "./spectrum";
export { toDecibels } from "./vector";
export { findCandidates, halveRate, lowPass } from "./yin";
