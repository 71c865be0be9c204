// Code as it is first cut up: regions, each for the lanes that take one side of a branch or go round one loop.
import type { Expression, Statement } from '../../model/model.js';
import type { Code } from '../wasm/instructions.js';
import type { CodeInterval } from './analysis/live-intervals.js';
import type { Crowd } from './crowd.js';
import type { Kernel } from './kernel.js';
import type { WorkList } from './memory.js';
import type { Predicate } from './predicate.js';

export type IfStatement = Extract<Statement, { op: 'if' }>;

/** A statement to run under masks; a branch whose sides are actions too; or any other part of a kernel. */
export type MaskedStep =
  | Statement
  | { op: 'split'; branch: IfStatement; sides: MaskedStep[][] }
  /** The lanes here that pass the condition are those of a region. */
  | { op: 'enlist'; region: Region; condition?: Expression }
  | { op: 'write'; write(kernel: Kernel, lanes: Predicate): void };

/** Code without a branch. A kernel runs one piece, or several in a row. */
export interface Piece {
  op: 'piece';
  region: Region;
  actions: MaskedStep[];
  span: CodeInterval;
  cost: number;
  /** How often the pilot came to it. */
  runs: number;
  /** Of its region and those around it, the ones that have more code after it. */
  unfinished: Region[];
  /** Those of them that it may take lanes out of. */
  losing: Region[];
}

/** The scalar code between kernels. `target` is the label of the block that it opens or leaves. */
export type Control =
  | { op: 'code'; code: Code }
  | { op: 'open'; code: Code; target?: number }
  | { op: 'close' }
  | { op: 'leave'; target: number };

export type Part = Piece | Control | Region;

export class Region {
  readonly op = 'region';
  parts: Part[] = [];
  /** While it is being written: whether more of it follows the code in hand. */
  goesOn = true;
  /** Whether it has a work list. If not, its pieces run over the list of a region around it. */
  isListed = true;
  /** Whether a piece of it runs over the list of a region around it. */
  isVisiting = false;
  /** The number of the first kernel after which it may have lost lanes. */
  firstLoss = Infinity;
  /** The region over whose list its mask was written. In other vectors, the mask may hold anything. */
  writtenOver?: Region;
  /** The number of the last kernel that runs any of it. */
  lastKernel = -1;
  /** Whether it has a loop in it, whose kernels read its mask again. */
  isRepeated = false;

  constructor(
    readonly outer: Region | undefined,
    readonly work: WorkList,
    readonly crowd: Crowd,
    /** Where the lanes that sit it out go on. */
    readonly resume: number,
    /** A loop's region keeps its list, which says when to stop. */
    readonly kind: 'loop' | 'side' | { label: number } = 'side',
  ) {}

  /** Whether its list is of lanes, and not of vectors. */
  get isGathered(): boolean {
    return this.crowd.isGathered;
  }

  /** Whether its mask must be kept in memory. */
  needsMask(): boolean {
    return !this.isGathered || this.isVisiting || this.firstLoss < Infinity;
  }

  isWithin(other: Region | undefined): boolean {
    let region: Region | undefined = this as Region;
    while (region && region !== other) region = region.outer;
    return region !== undefined;
  }

  /** Itself and the regions around it, as far as they have more code to come. */
  unfinished(): Region[] {
    const regions: Region[] = [];
    for (let region: Region | undefined = this as Region; region; region = region.outer)
      if (region.goesOn) regions.push(region);
    return regions;
  }

  /** Of these regions around it, the ones whose masks must lose a lane that leaves a block. */
  left(label: number, unfinished: Region[]): Region[] {
    let block: Region | undefined = this as Region;
    while (block && !(typeof block.kind === 'object' && block.kind.label === label)) block = block.outer;
    return block ? unfinished.filter((region) => region.isWithin(block)) : unfinished;
  }
}
