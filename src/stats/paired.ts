// Two models on the same characters. Luck that both share cancels, so the difference is known better than either side.
import { ROW_FATE, ROW_READINGS, rowLength } from '../engines/engine.js';
import { union } from '../language/intervals.js';
import { isMetric, type MetricKey } from '../language/keys.js';
import type { MetricPlan, Model, Range } from '../model/model.js';
import { planIndex } from '../model/plans.js';
import { USUAL_TAIL, meanBounds } from './intervals.js';
import type { SavedJointMoments } from './joint-moments.js';
import { PairedRatio } from './paired-ratio.js';
import { FLAG_LIMITS, limitsOf, withinLimits, type Limits } from './layout.js';
import type { Interval } from './result.js';
import type { Figure } from './statistics.js';
import { Sum } from './sum.js';

/** A mean or a share that both models measure. */
export interface Quantity extends Omit<MetricKey, 'cohort'> {
  statistic: 'estimate' | 'reached';
}

/** Where a quantity is in a model's rows. */
interface RowColumn {
  value: number;
  /** For a fate: what `value` holds when it is met. */
  fate?: number;
  counted?: number;
  limits: Limits;
  isShare: boolean;
}

function columnOf(model: Model, { metric, member, statistic }: Quantity): RowColumn {
  const plan = model.metrics[planIndex(model, { metric, member })];
  if (!plan)
    return { value: ROW_FATE, fate: 1 + model.fates.indexOf(metric), limits: FLAG_LIMITS, isShare: true };
  const counted = plan.counted === undefined ? undefined : ROW_READINGS + plan.counted;
  if (statistic === 'reached') return { value: counted!, limits: FLAG_LIMITS, isShare: true };
  const limits = limitsOf(model, plan.value);
  return { value: ROW_READINGS + plan.value, counted, limits, isShare: plan.kind === 'chance' };
}

const EITHER_WAY: Limits = { possible: [0, 1], leapFrom: () => 1 };

/** Stands for the value of a character who does not count. No 32-bit number is so low. */
const UNCOUNTED = -(2 ** 32);
/** Pairs of values from 0 to SMALL - 1 are counted in a table first, which is far quicker than summing each. */
const SMALL = 32;

function read({ value, fate, counted }: RowColumn, rows: Int32Array, row: number): number {
  if (counted !== undefined && rows[row + counted] === 0) return UNCOUNTED;
  return fate === undefined ? rows[row + value] : Number(rows[row + value] === fate);
}

interface SavedMoments {
  count: number;
  sum: string;
  squares: string;
  seen: Range;
}

class PairMoments {
  count = 0;
  readonly sum = new Sum();
  readonly squares = new Sum();
  readonly seen: Range = [Infinity, -Infinity];

  add(value: number, times: number): void {
    this.count += times;
    this.sum.add(value, times);
    this.squares.add(value, value, times);
    this.widen(value, value);
  }

  save(): SavedMoments {
    return { count: this.count, sum: this.sum.save(), squares: this.squares.save(), seen: this.seen };
  }

  merge({ count, sum, squares, seen }: SavedMoments): void {
    this.count += count;
    this.sum.merge(sum);
    this.squares.merge(squares);
    this.widen(...seen);
  }

  private widen(low: number, high: number): void {
    if (low < this.seen[0]) this.seen[0] = low;
    if (high > this.seen[1]) this.seen[1] = high;
  }
}

/** One side's mean is `sum / count`, and `scatter` is the sum of (count * (value - mean))². */
function sideOf(shared: PairMoments, alone: PairMoments): { count: bigint; sum: bigint; scatter: bigint } {
  const count = BigInt(shared.count + alone.count);
  const sum = shared.sum.total() + alone.sum.total();
  const squares = shared.squares.total() + alone.squares.total();
  return { count, sum, scatter: count * (count * squares - sum * sum) };
}

export type SavedPairs = SavedMoments[] | SavedJointMoments;

/** One quantity of the same characters under two models. Its sums are whole, so tallies merge exactly. */
export interface PairedTally {
  /** Each engine's rows for the same `count` characters. */
  add(rowsBefore: Int32Array, rowsAfter: Int32Array, count: number): void;
  save(): SavedPairs;
  merge(saved: SavedPairs): void;
  /** After less before, with its 95% interval. With `sharesLimits`, that rests on the limits of a shared model, and may be wider. */
  difference(sharesLimits?: boolean): Figure;
}

export function pairedTally(models: [before: Model, after: Model], quantity: Quantity): PairedTally {
  const plans = models.flatMap((model) => model.metrics[planIndex(model, quantity)] ?? []);
  const isRatio = quantity.statistic === 'estimate' && plans.some(({ over }) => over !== undefined);
  return isRatio ? new PairedRatio(models, plans) : new PairedMean(models, quantity);
}

class PairedMean implements PairedTally {
  // Of those who count on both sides.
  private readonly before = new PairMoments();
  private readonly after = new PairMoments();
  private readonly change = new PairMoments();
  // Of those who count on one side only.
  private readonly onlyBefore = new PairMoments();
  private readonly onlyAfter = new PairMoments();
  private readonly all = [this.before, this.after, this.change, this.onlyBefore, this.onlyAfter];
  private readonly small = new Int32Array(SMALL * SMALL);
  private readonly columns: RowColumn[];

  constructor(
    private readonly models: [before: Model, after: Model],
    quantity: Quantity,
  ) {
    this.columns = models.map((model) => columnOf(model, quantity));
  }

  add(rowsBefore: Int32Array, rowsAfter: Int32Array, count: number): void {
    const [columnBefore, columnAfter] = this.columns;
    const [lengthBefore, lengthAfter] = this.models.map(rowLength);
    for (let character = 0; character < count; character++) {
      const before = read(columnBefore, rowsBefore, character * lengthBefore);
      const after = read(columnAfter, rowsAfter, character * lengthAfter);
      if (before >= 0 && before < SMALL && after >= 0 && after < SMALL) this.small[before * SMALL + after]++;
      else this.record(before, after, 1);
    }
    this.small.forEach(
      (times, pair) => times > 0 && this.record(Math.floor(pair / SMALL), pair % SMALL, times),
    );
    this.small.fill(0);
  }

  save(): SavedMoments[] {
    return this.all.map((moments) => moments.save());
  }

  merge(saved: SavedMoments[]): void {
    this.all.forEach((moments, index) => moments.merge(saved[index]));
  }

  /**
   * Each mean is a ratio, of a total to the number who count, so the
   * variance is the delta method's: a character's part in the error is, on each side where it counts, its distance
   * from that side's mean over that side's count. When everyone counts, that is the usual paired variance.
   */
  difference(sharesLimits = false): Figure {
    const [{ isShare }] = this.columns;
    // A flag that was seen both ways needs no model to say what it can do.
    const limits = [this.before, this.after].map(({ seen }, side) => {
      const own = this.columns[side].limits;
      if (isShare && seen[0] < seen[1] && own !== FLAG_LIMITS) return EITHER_WAY;
      return (sharesLimits && own.shared) || own;
    });
    const [a, b] = [sideOf(this.before, this.onlyBefore), sideOf(this.after, this.onlyAfter)];
    const count = Math.min(Number(a.count), Number(b.count));
    if (count === 0) return { estimate: null, interval: null, isShare };
    const estimate = Number(b.sum * a.count - a.sum * b.count) / Number(a.count * b.count);
    if (count === 1) return { estimate, interval: null, isShare };

    // In whole numbers, because the terms nearly cancel when the two sides agree.
    const products =
      (this.before.squares.total() + this.after.squares.total() - this.change.squares.total()) / 2n;
    const shared =
      a.count * b.count * products -
      a.count * b.sum * this.before.sum.total() -
      b.count * a.sum * this.after.sum.total() +
      a.sum * b.sum * BigInt(this.change.count);
    const [weightA, weightB] = [b.count ** 2n, a.count ** 2n];
    const scatter = weightA ** 2n * a.scatter + weightB ** 2n * b.scatter - 2n * weightA * weightB * shared;
    const variance = (count * Number(scatter)) / Number((weightA * weightB) ** 2n);

    // How far one character can pull the difference, as if it were a mean of `count` values.
    const pulls = ({ count: some, seen }: PairMoments, side: typeof a, sign: number): number[] => {
      const mean = Number(side.sum) / Number(side.count);
      return some ? seen.map((value) => estimate + (sign * (value - mean) * count) / Number(side.count)) : [];
    };
    const extremes = [
      ...(this.change.count ? this.change.seen : []),
      ...pulls(this.onlyBefore, a, -1),
      ...pulls(this.onlyAfter, b, 1),
    ];
    const seen: Range = [Math.min(...extremes), Math.max(...extremes)];
    const bounds = (sides: Limits[]): Interval => {
      const [before, after] = sides.map(({ possible }) => possible);
      const possible: Range = [after[0] - before[1], after[1] - before[0]];
      const leap = Math.max(
        ...sides.map((side) => side.leapFrom(this.change.count ? this.after.seen : seen)),
      );
      return meanBounds({ count, mean: estimate, variance, seen, possible, leap }, USUAL_TAIL);
    };
    const met = [union(this.before.seen, this.onlyBefore.seen), union(this.after.seen, this.onlyAfter.seen)];
    return { estimate, interval: variance > 0 ? withinLimits(limits, met, bounds) : bounds(limits), isShare };
  }

  private record(before: number, after: number, times: number): void {
    if (before !== UNCOUNTED && after !== UNCOUNTED) {
      this.before.add(before, times);
      this.after.add(after, times);
      this.change.add(after - before, times);
    } else if (before !== UNCOUNTED) this.onlyBefore.add(before, times);
    else if (after !== UNCOUNTED) this.onlyAfter.add(after, times);
  }
}

/** Every mean and share that both models measure, in the order of the first. */
export function sharedQuantities(before: Model, after: Model): Quantity[] {
  const listed = (model: Model): Pick<MetricPlan, 'name' | 'member' | 'kind' | 'counted'>[] => [
    ...model.metrics.filter(({ hidden }) => !hidden),
    ...model.fates
      .filter((metric) => planIndex(model, { metric }) < 0)
      .map((name) => ({ name, kind: 'chance' as const })),
  ];
  const others = listed(after);
  return listed(before).flatMap(({ name: metric, member, kind, counted }): Quantity[] => {
    const other = others.find(isMetric({ metric, member }));
    if (!other || (other.kind === 'chance') !== (kind === 'chance')) return [];
    const isPartial = counted !== undefined && other.counted !== undefined;
    const statistics = isPartial ? (['estimate', 'reached'] as const) : (['estimate'] as const);
    return statistics.map((statistic) => ({ metric, member, statistic }));
  });
}
