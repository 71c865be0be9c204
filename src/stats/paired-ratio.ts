import { ROW_READINGS, rowLength } from '../engines/engine.js';
import type { MetricPlan, Model, Range } from '../model/model.js';
import { USUAL_TAIL, meanBounds, type Sample } from './intervals.js';
import { JointMoments, type SavedJointMoments } from './joint-moments.js';
import { rangeOfSum, sumOfVariances } from './ratio.js';
import { FLAG_LIMITS, limitsOf } from './layout.js';
import type { Figure } from './statistics.js';

/** A ratio under two models, on the same characters. Where only one side has an `over`, the other's is 1. */
export class PairedRatio {
  /** Of the value and the `over` before, then after. Both are 0 for a character who does not count. */
  private readonly moments = new JointMoments(4);

  constructor(
    private readonly models: Model[],
    private readonly plans: MetricPlan[],
  ) {}

  add(rowsBefore: Int32Array, rowsAfter: Int32Array, count: number): void {
    const [rows, lengths] = [[rowsBefore, rowsAfter], this.models.map(rowLength)];
    const values = [0, 0, 0, 0];
    for (let character = 0; character < count; character++) {
      for (let side = 0; side < 2; side++) {
        const { value, counted, over } = this.plans[side];
        const readings = character * lengths[side] + ROW_READINGS;
        const counts = counted === undefined || rows[side][readings + counted] !== 0;
        values[2 * side] = counts ? rows[side][readings + value] : 0;
        values[2 * side + 1] = !counts ? 0 : over === undefined ? 1 : rows[side][readings + over];
      }
      this.moments.add(values);
    }
  }

  save(): SavedJointMoments {
    return this.moments.save();
  }

  merge(saved: SavedJointMoments): void {
    this.moments.merge(saved);
  }

  /** After less before, by the delta method: a character's part in the error is the change in its residual. */
  difference(sharesLimits = false): Figure {
    const { moments } = this;
    const [valueBefore, overBefore, valueAfter, overAfter] = [0, 1, 2, 3].map((each) => moments.mean(each));
    if (!overBefore || !overAfter) return { estimate: null, interval: null, isShare: false };
    const [before, after] = [valueBefore / overBefore, valueAfter / overAfter];
    const estimate = after - before;
    if (moments.count === 1) return { estimate, interval: null, isShare: false };

    const weights = [-1 / overBefore, before / overBefore, 1 / overAfter, -after / overAfter];
    const terms = weights.flatMap((a, first) =>
      weights.map((b, second) => a * b * moments.covariance(first, second)),
    );
    const around = (ranges: Range[]): Range => rangeOfSum([[1, 1], ...ranges], [estimate, ...weights]);
    const limits = this.plans
      .flatMap(({ value, over }, side) => [
        limitsOf(this.models[side], value),
        over === undefined ? FLAG_LIMITS : limitsOf(this.models[side], over),
      ])
      .map((own) => (sharesLimits && own.shared) || own);
    const leaps = limits.map((each, index) => Math.abs(weights[index]) * each.leapFrom(moments.seen[index]));
    const sample: Sample = {
      count: moments.count,
      mean: estimate,
      variance: sumOfVariances(terms),
      seen: around(moments.seen),
      possible: around(limits.map(({ possible }) => possible)),
      leap: Math.max(...leaps),
      step: 1 / Math.abs(overAfter),
    };
    return { estimate, interval: meanBounds(sample, USUAL_TAIL), isShare: false };
  }
}
