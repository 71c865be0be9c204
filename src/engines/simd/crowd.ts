// How many characters of a batch are expected to run some code, and how full their vectors are.
import { LANES } from '../wasm/instructions.js';
import type { Odds } from './analysis/pilot.js';
import type { KernelSizes } from './compilation.js';

/** How full the vectors of a packed loop are, and what share of its lanes an average round has. */
const PACKED = { lanes: 3.7, share: 0.4 };

export class Crowd {
  private constructor(
    private readonly sizes: KernelSizes,
    private readonly characters: number,
    /** How many of them an average vector has. */
    private readonly lanes: number,
    /** Whether they are gathered into full vectors. Once they are, so is any part of them. */
    readonly isGathered: boolean,
  ) {}

  static full(characters: number, sizes: KernelSizes): Crowd {
    return new Crowd(sizes, characters, LANES.length, false);
  }

  get vectors(): number {
    // The last vector of a list is only partly filled.
    return Math.min(this.characters, this.characters / this.lanes + (this.isGathered ? 0.4 : 0));
  }

  /** Of running so many operations for all of them. */
  costOf(operations: number): number {
    return this.vectors * operations * (this.isGathered ? this.sizes.gathering : 1);
  }

  part({ share, together }: Odds, mayGather: () => boolean): Crowd {
    const characters = this.characters * share;
    const lanes = (this.lanes * together) / (1 - (1 - together) ** this.lanes) || 1;
    const spread = new Crowd(this.sizes, characters, lanes, false);
    const gathered = new Crowd(this.sizes, characters, LANES.length, true);
    return this.isGathered || (lanes < this.sizes.sparse && mayGather()) ? gathered : spread;
  }

  packed(): Crowd {
    return new Crowd(this.sizes, this.characters * PACKED.share, PACKED.lanes, false);
  }
}
