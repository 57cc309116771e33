// The Viterbi pass that settles voicing and octaves over time. A frame has four voiced states, its candidates
// as `findCandidates` wrote them, and one unvoiced state.
import { greater, leastOfLanes, lesser, multiplyAdd } from "./vector";

const UNVOICED_COST: f32 = 0.5;
const VOICING_CHANGE_COST: f32 = 0.26;
const OCTAVE_JUMP_COST: f32 = 0.9;
// A frame this far below the loud frames nearby starts to look unvoiced, by so much for each further decibel.
const QUIET_DB: f32 = 10;
const COST_PER_QUIET_DB: f32 = 0.028;
const FADE_DB_PER_FRAME: f32 = 0.02;
// Voicing is judged on a blend with the neighbours, chiefly the last: the folds are voicing only once a cycle
// has repeated, and they go on a little after the sound has lost its period.
const SHARE_OF_PREVIOUS: f32 = 0.45;
const SHARE_OF_NEXT: f32 = 0.15;

const CANDIDATE_BYTES = 64;
// The least cost of reaching each voiced state, then the level of the loud frames ahead.
const TOTAL_BYTES = 32;

function withJumps(totals: v128, octaves: v128, otherOctave: v128): v128 {
  return multiplyAdd(totals, f32x4.abs(f32x4.sub(octaves, otherOctave)), f32x4.splat(OCTAVE_JUMP_COST));
}

function findLoudLevelsAhead(levelsDb: usize, frameCount: i32, totals: usize): void {
  let loud: f32 = -1000;
  for (let frame = frameCount - 1; frame >= 0; frame--) {
    loud = greater(loud - FADE_DB_PER_FRAME, load<f32>(levelsDb + frame * 4));
    store<f32>(totals + frame * TOTAL_BYTES, loud, 16);
  }
}

/** Totals are kept relative to the unvoiced state's, which so needs no storing, and they stay small. */
function accumulate(candidates: usize, levelsDb: usize, frameCount: i32, totals: usize): void {
  let voiced = f32x4.splat(0);
  let octaves = voiced;
  let loud: f32 = -1000;
  let depth = load<f32>(candidates, 32);
  let previousDepth = depth;
  for (let frame = 0; frame < frameCount; frame++, candidates += CANDIDATE_BYTES, totals += TOTAL_BYTES) {
    loud = greater(loud - FADE_DB_PER_FRAME, load<f32>(totals, 16));
    const quietDb = greater(loud - load<f32>(levelsDb + frame * 4) - QUIET_DB, 0);
    const nextDepth = frame + 1 < frameCount ? load<f32>(candidates, CANDIDATE_BYTES + 32) : depth;
    const blend = SHARE_OF_PREVIOUS * (depth - previousDepth) + SHARE_OF_NEXT * (depth - nextDepth);
    const reachUnvoiced = lesser(0, f32x4.extract_lane(leastOfLanes(voiced), 0) + VOICING_CHANGE_COST);
    const unvoiced = reachUnvoiced + UNVOICED_COST - quietDb * COST_PER_QUIET_DB + blend;

    const nextOctaves = v128.load(candidates, 16);
    let reachVoiced = f32x4.splat(VOICING_CHANGE_COST);
    for (let turn = 0; turn < 4; turn++) {
      reachVoiced = f32x4.pmin(reachVoiced, withJumps(voiced, octaves, nextOctaves));
      voiced = v128.shuffle<f32>(voiced, voiced, 1, 2, 3, 0);
      octaves = v128.shuffle<f32>(octaves, octaves, 1, 2, 3, 0);
    }
    voiced = f32x4.sub(f32x4.add(reachVoiced, v128.load(candidates, 48)), f32x4.splat(unvoiced));
    v128.store(totals, voiced);
    octaves = nextOctaves;
    previousDepth = depth;
    depth = nextDepth;
  }
}

/** Writes each frame's pitch (NaN if unvoiced) and periodicity. `totals` holds eight floats a frame. */
export function choosePath(
  candidates: usize,
  levelsDb: usize,
  frameCount: i32,
  totals: usize,
  f0Hz: usize,
  periodicity: usize,
): void {
  findLoudLevelsAhead(levelsDb, frameCount, totals);
  accumulate(candidates, levelsDb, frameCount, totals);
  let isVoiced = false;
  let octave = f32x4.splat(0);
  for (let frame = frameCount - 1; frame >= 0; frame--) {
    const here = candidates + frame * CANDIDATE_BYTES;
    let voiced = v128.load(totals + frame * TOTAL_BYTES);
    if (isVoiced) voiced = withJumps(voiced, v128.load(here, 16), octave);
    const best = leastOfLanes(voiced);
    isVoiced = f32x4.extract_lane(best, 0) < (isVoiced ? VOICING_CHANGE_COST : -VOICING_CHANGE_COST);
    const lane: i32 = isVoiced ? ctz(i32x4.bitmask(f32x4.eq(voiced, best))) : 0;
    const chosen = here + lane * 4;
    octave = v128.load32_splat(chosen, 16);
    store<f32>(f0Hz + frame * 4, isVoiced ? <f32>8000 / load<f32>(chosen) : NaN);
    store<f32>(periodicity + frame * 4, lesser(1 - load<f32>(chosen, 32), 1));
  }
}
