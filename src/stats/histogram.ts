import type { Distribution } from '../engines/outcome.js';
import { binOf, lowestIn } from './grid.js';
import { JointMoments, type SavedJointMoments } from './joint-moments.js';
import { Sum } from './sum.js';

/** Values this near to 0 are counted in an array first, which is far quicker than a Map. It widens once that pays. */
const NEAR = { first: 64, most: 65_536 };

export interface SavedHistogram {
  shift: number;
  /** Ascending. */
  bins: number[];
  counts: number[];
  sum: string;
  squares: string;
  /** For a ratio: of the value and its `over`. */
  ratio?: SavedJointMoments;
}

/**
 * A final distribution. It keeps every value apart until there are more than `capacity`, and from then on uses the
 * finest grid that fits, which depends only on which values occur. The coarsest has 3,328 bins, so `capacity` is no less.
 */
export class Histogram {
  private near = new Int32Array(2 * NEAR.first);
  /** How many values have missed `near` since it last widened. */
  private misses = 0;
  private bins = new Map<number, number>();
  private shift = 0;
  private readonly sum = new Sum();
  private readonly squares = new Sum();
  private ratio?: JointMoments;

  constructor(private readonly capacity: number) {}

  add(value: number): void {
    const { near } = this;
    const index = value + (near.length >> 1);
    if (index >= 0 && index < near.length) near[index]++;
    else this.addFar(value);
  }

  /** Adds `count` values that lie `step` apart. */
  addColumn(values: Int32Array, start: number, step: number, count: number): void {
    const end = (start + count * step) | 0;
    for (let at = start | 0; at < end; at = (at + step) | 0) {
      // With no call in it, this loop keeps the arrays in registers.
      const { near } = this;
      for (const middle = near.length >> 1; at < end; at = (at + step) | 0) {
        const index = (values[at] + middle) | 0;
        if (index < 0 || index >= near.length) break;
        near[index] = (near[index] + 1) | 0;
      }
      if (at < end) this.addFar(values[at]);
    }
  }

  /** Adds a value so many times. */
  record(value: number, count: number): void {
    this.sum.add(value, count);
    this.squares.add(value, value, count);
    this.count(value, count);
  }

  addRatio(value: number, over: number): void {
    this.add(value);
    (this.ratio ??= new JointMoments(2)).add([value, over]);
  }

  save(): SavedHistogram {
    this.emptyNear();
    const bins = [...Int32Array.from(this.bins.keys()).sort()];
    const counts = bins.map((bin) => this.bins.get(bin)!);
    return {
      shift: this.shift,
      bins,
      counts,
      sum: this.sum.save(),
      squares: this.squares.save(),
      ratio: this.ratio?.save(),
    };
  }

  merge({ shift, bins, counts, sum, squares, ratio }: SavedHistogram): void {
    while (this.shift < shift) this.coarsen();
    bins.forEach((bin, index) => this.count(lowestIn(bin, shift), counts[index]));
    this.sum.merge(sum);
    this.squares.merge(squares);
    if (ratio) (this.ratio ??= new JointMoments(2)).merge(ratio);
  }

  distribution(): Distribution {
    const { shift, bins, counts } = this.save();
    const weight = counts.reduce((total, count) => total + count, 0);
    const sum = this.sum.total();
    const scatter = BigInt(weight) * this.squares.total() - sum * sum;
    const { ratio } = this;
    return {
      values: bins.map((bin) => lowestIn(bin, shift)),
      weights: counts,
      width: 2 ** shift,
      weight,
      mean: weight && Number(sum) / weight,
      variance: weight && Number(scatter) / weight / weight,
      ...(ratio && {
        over: {
          mean: ratio.mean(1),
          variance: ratio.covariance(1, 1),
          covariance: ratio.covariance(0, 1),
          seen: [...ratio.seen[1]],
        },
      }),
    };
  }

  private addFar(value: number): void {
    this.record(value, 1);
    if (++this.misses < this.near.length || this.near.length === 2 * NEAR.most) return;
    this.emptyNear();
    this.near = new Int32Array(4 * this.near.length);
    this.misses = 0;
  }

  private emptyNear(): void {
    const { near } = this;
    for (let index = 0; index < near.length; index++)
      if (near[index] > 0) this.record(index - (near.length >> 1), near[index]);
    near.fill(0);
  }

  private count(value: number, count: number): void {
    const bin = binOf(value, this.shift);
    this.bins.set(bin, (this.bins.get(bin) ?? 0) + count);
    while (this.bins.size > this.capacity) this.coarsen();
  }

  private coarsen(): void {
    const wider = new Map<number, number>();
    for (const [bin, count] of this.bins) {
      const within = binOf(lowestIn(bin, this.shift), this.shift + 1);
      wider.set(within, (wider.get(within) ?? 0) + count);
    }
    this.bins = wider;
    this.shift++;
  }
}
