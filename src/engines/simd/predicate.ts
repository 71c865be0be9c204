import { NOBODY, type Idle } from './analysis/live-intervals.js';
import type { VectorValue } from './graph.js';
import type { Vectors } from './vectors.js';

/** The lanes that run some code in a kernel: those of `outer` for which `condition` holds. */
export class Predicate {
  readonly mask: VectorValue;
  /** The conditions so far that are the same for the whole batch. */
  readonly uniformMask: VectorValue;
  /** Set on the first side of a branch while the second is being written. */
  isOtherSideOpen = false;

  constructor(
    private readonly v: Vectors,
    readonly outer?: Predicate,
    readonly condition = v.all,
    /** Those of `outer` that are left out. */
    readonly idle: Idle = NOBODY,
    /** On the second side of a branch, the first. */
    readonly otherSide?: Predicate,
    mask = v.and(outer?.mask ?? v.all, condition),
  ) {
    this.mask = mask;
    this.uniformMask = v.and(outer?.uniformMask ?? v.all, condition.invariant ? condition : v.all);
  }

  where(condition: VectorValue, idle: Idle, otherSide?: Predicate): Predicate {
    return new Predicate(this.v, this, condition, idle, otherSide);
  }

  /** For a mask that is known to lie within this one. */
  narrowedTo(mask: VectorValue, idle: Idle): Predicate {
    return new Predicate(this.v, this, mask, idle, undefined, mask);
  }

  includes(inner: Predicate | undefined): boolean {
    while (inner && inner !== this) inner = inner.outer;
    return inner === this;
  }

  /** Whether none of its lanes can run the code being written. */
  isRuledOut(): boolean {
    return this.isOtherSideOpen || (this.outer?.isRuledOut() ?? false);
  }
}
