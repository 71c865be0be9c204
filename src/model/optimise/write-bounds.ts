// What is written to each cell, from which comes the range of all that it can ever hold.
// A counter has no bound that its conditions show. But it can grow only by its step, as often as that can run.
import { EMPTY, rangeOfArithmetic, union } from '../../language/intervals.js';
import type { Cell, Range } from '../model.js';
import { CellRanges } from './cell-ranges.js';
import type { Term } from './working-copy.js';

/** A new value is either within `fresh`, or the old value and a `step`. */
export interface RangeChange {
  fresh: Range;
  step: Range;
}

function isSame(a: Term, b: Term): boolean {
  if (a.op !== b.op || a.cell !== b.cell) return false;
  return a.op === 'cell' || (a.op === 'item' && isSame(a.first, b.first));
}

/** Whether `value` is what `place` held, alone or within a sum or a choice. */
export function buildsOn(value: Term, place: Term): boolean {
  const { op } = value;
  if (op === 'cell' || op === 'item') return isSame(value, place);
  if (op === '+' || op === '-' || op === 'min' || op === 'max')
    return buildsOn(value.first, place) || (op !== '-' && buildsOn(value.second, place));
  return op === 'choose' && (buildsOn(value.second, place) || buildsOn(value.third, place));
}

/** How writing `value` to `place` changes it. */
export function changeOf(value: Term, place: Term, ranges: { rangeOf(part: Term): Range }): RangeChange {
  if (!buildsOn(value, place)) return { fresh: ranges.rangeOf(value), step: EMPTY };
  const { op, first, second, third } = value;
  if (op === '+' || op === '-') {
    const isFirst = buildsOn(first, place);
    const { fresh, step } = changeOf(isFirst ? first : second, place, ranges);
    const other = ranges.rangeOf(isFirst ? second : first);
    return { fresh: rangeOfArithmetic(op, fresh, other), step: rangeOfArithmetic(op, step, other) };
  }
  if (op !== 'min' && op !== 'max' && op !== 'choose') return { fresh: EMPTY, step: [0, 0] };
  const a = changeOf(op === 'choose' ? third : first, place, ranges);
  const b = changeOf(second, place, ranges);
  return { fresh: union(a.fresh, b.fresh), step: union(a.step, b.step) };
}

/** Of a cell that some write builds on. */
interface Growth {
  fresh: Range;
  /** The furthest that all its steps together can take it, down and up. */
  drift: Range;
}

export class WriteBounds {
  private readonly written: CellRanges;
  /** From the writes that do not build on their cell. */
  private readonly replaced: CellRanges;
  private readonly growth = new Map<number, Growth>();
  /** How often each cell begins anew: a local does so each time its first write runs. */
  private readonly lives: Float64Array;

  constructor(private readonly isLocal: Uint8Array) {
    this.written = new CellRanges(isLocal.length);
    this.replaced = new CellRanges(isLocal.length);
    this.lives = new Float64Array(isLocal.length);
  }

  /** `runs` is the most times that the write can run for one character. With no `change`, it replaces what was there. */
  record(cell: number, low: number, high: number, change: RangeChange | undefined, runs: number): void {
    if (this.written.isEmpty(cell)) this.lives[cell] = this.isLocal[cell] ? runs : 1;
    this.written.widen(cell, low, high);
    if (!change) return this.replaced.widen(cell, low, high);
    const growth = this.growth.get(cell) ?? { fresh: EMPTY, drift: [0, 0] };
    this.growth.set(cell, growth);
    growth.fresh = union(growth.fresh, change.fresh);
    // Loops nested deep enough overflow even a float.
    const times = Math.max(1, runs / this.lives[cell] || Infinity);
    if (change.step[0] < 0) growth.drift[0] += change.step[0] * times;
    if (change.step[1] > 0) growth.drift[1] += change.step[1] * times;
  }

  /** Call it once, at the end of a pass. `before` are the bounds that the pass began with. */
  narrowed(cells: Cell[], before: CellRanges): CellRanges {
    const { written, replaced } = this;
    for (let cell = 0; cell < cells.length; cell++) {
      if (!written.isEmpty(cell)) continue;
      const isInput = cells[cell].tag?.is === 'input';
      written.set(cell, before.low[cell], (isInput ? before.high : before.low)[cell]);
    }
    for (const [cell, { fresh, drift }] of this.growth) {
      const start = replaced.isEmpty(cell) ? fresh : union(fresh, [replaced.low[cell], replaced.high[cell]]);
      if (start[0] > start[1]) continue;
      const low = Math.max(written.low[cell], start[0] + drift[0]);
      const high = Math.min(written.high[cell], start[1] + drift[1]);
      if (low <= high) written.set(cell, low, high);
      else written.set(cell, before.low[cell], before.high[cell]);
    }
    return written;
  }
}
