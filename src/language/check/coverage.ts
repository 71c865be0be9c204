// Whether the arms of a match, or the rows of a table, cover their results once each.
import { refuse } from '../../format/problems.js';
import type { Span } from '../../format/source.js';
import { calculate, type Arithmetic } from '../arithmetic.js';
import { isFixed, facesOf, keptOf, reachOf } from '../constants.js';
import type { TypedExpression } from '../program.js';

const MOST_LISTED = 10_000;
const MOST_ADDED = 100;

export interface Covered {
  low: number;
  high: number;
  span: Span;
}

/** The ranges in ascending order; refuses two that overlap. */
export function withoutOverlap<T extends Covered>(
  ranges: T[],
  show: (value: number) => string = String,
): T[] {
  const sorted = ranges.toSorted((a, b) => a.low - b.low);
  for (const [index, range] of sorted.entries()) {
    if (range.high < range.low) refuse('This range runs backwards.', range.span, 'Put the lower end first.');
    const before = sorted[index - 1];
    if (before && range.low <= before.high) {
      const later = range.span.start > before.span.start ? range : before;
      refuse(`\`${show(range.low)}\` is covered twice.`, later.span);
    }
  }
  return sorted;
}

function listed([low, high]: [number, number]): number[] {
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

function combined(op: Arithmetic, left?: number[], right?: number[]): number[] | undefined {
  if (!left || !right || left.length * right.length > MOST_LISTED) return undefined;
  return [...new Set(left.flatMap((a) => right.map((b) => calculate(op, a, b))))];
}

/** What a plain roll can give, if that is a short list: `d6 * 10 + d6` is never 17. */
function resultsOf(roll: TypedExpression): number[] | undefined {
  const [low, high] = reachOf(roll) ?? [0, Infinity];
  if (high - low >= MOST_LISTED) return undefined;
  if (low === high) return [low];
  if (roll.is === 'param') return resultsOf(roll.param.values[0]);
  if (roll.is === 'arithmetic') return combined(roll.op, resultsOf(roll.left), resultsOf(roll.right));
  if (roll.is !== 'dice' || facesOf(roll.dice)!.length === 1) return listed([low, high]);
  const faces = facesOf(roll.dice)!.flatMap(listed);
  let totals = keptOf(roll.dice)! <= MOST_ADDED ? [0] : undefined;
  for (let left = keptOf(roll.dice)!; left > 0 && totals; left--) totals = combined('+', totals, faces);
  return totals;
}

/** The first result of `roll` from `low` to `high` that no range covers. */
export function firstGap(
  sorted: Covered[],
  roll: TypedExpression,
  low: number,
  high: number,
): number | undefined {
  const gap = firstUncovered(sorted, low, high);
  const results = gap === undefined || isFixed(roll) ? undefined : resultsOf(roll);
  if (!results) return gap;
  return results
    .sort((a, b) => a - b)
    .find(
      (result) => result >= low && result <= high && firstUncovered(sorted, result, result) !== undefined,
    );
}

function firstUncovered(sorted: Covered[], low: number, high: number): number | undefined {
  let next = low;
  for (const range of sorted) if (range.low <= next) next = Math.max(next, range.high + 1);
  return next <= high && next !== Infinity ? next : undefined;
}
