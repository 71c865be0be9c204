// Whether the arms of a match, or the rows of a table, cover their results once each.
import { refuse } from '../format/problems.js';
import type { Span } from '../format/source.js';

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
  for (const [place, range] of sorted.entries()) {
    if (range.high < range.low) refuse('This range runs backwards.', range.span, 'Put the lower end first.');
    const before = sorted[place - 1];
    if (before && range.low <= before.high) {
      const later = range.span.start > before.span.start ? range : before;
      refuse(`\`${show(range.low)}\` is covered twice.`, later.span);
    }
  }
  return sorted;
}

/** The first result from `low` to `high` that no range covers. */
export function firstGap(sorted: Covered[], low: number, high: number): number | undefined {
  let next = low;
  for (const range of sorted) if (range.low <= next) next = Math.max(next, range.high + 1);
  return next <= high && next !== Infinity ? next : undefined;
}
