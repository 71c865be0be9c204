import type { Model } from '../../model/model.js';
import { LiveIntervals } from './analysis/live-intervals.js';
import { Pilot } from './analysis/pilot.js';
import { Uniformity } from './analysis/uniformity.js';
import { ModuleBuilder } from '../wasm/assembly.js';
import { Memory } from './memory.js';
import { prepare, type Prepared } from './prepare.js';
import { simplify } from './simplify/simplify.js';

/** In vector operations: see `Costs`. */
export interface KernelSizes {
  /** What a region costs each vector that passes it by, and each vector that enters it. */
  passing: number;
  entering: number;
  /** What it costs to call a kernel, to pass a vector through it, and to put a vector on a work list. */
  call: number;
  visit: number;
  listing: number;
  /** The most that runs under a uniform condition without a branch. */
  uniform: number;
  expression: number;
  kernel: number;
  /** The fewest statements that a lane must run in a loop for each cell that is copied, if it is to be packed. */
  packing: number;
  /** How many times as much an operation costs on gathered lanes, and the lanes to a vector below which they are. */
  gathering: number;
  sparse: number;
  /** A reading that changes on more than this share of ticks is counted afresh at each point. */
  restless: number;
  /** An ending that more than this share of a kernel's lanes meet is written without a branch. */
  ending: number;
}

/** What the writers of one module share. */
export interface Compilation extends Prepared {
  sizes: KernelSizes;
  pilot: Pilot;
  live: LiveIntervals;
  uniformity: Uniformity;
  memory: Memory;
  module: ModuleBuilder;
}

export function analyse(original: Model, sizes: KernelSizes, series: number): Compilation {
  const prepared = prepare(simplify(original), sizes.expression);
  const live = new LiveIntervals(prepared.model, prepared.dice);
  const uniformity = new Uniformity(prepared.model, live, prepared.dice);
  const pilot = new Pilot(prepared.model);
  const memory = new Memory(prepared.model, live, uniformity, series, pilot.isMostlyRare());
  return {
    ...prepared,
    sizes,
    pilot,
    live,
    uniformity,
    memory,
    module: new ModuleBuilder(),
  };
}
