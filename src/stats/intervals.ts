// Bounds on what sampling estimates. `tail` is the chance that the truth lies beyond one given end.
import jStat from 'jstat';
import { bisect } from 'simple-statistics';
import type { Range } from '../model/model.js';
import { remembered } from '../model/remembered.js';
import type { Interval } from './result.js';

/** Of a 95% interval. */
export const USUAL_TAIL = 0.025;
const USUAL_DEVIATIONS = 1.959963984540054;
/** A range that reaches further than this from what was seen says more about the compiler than the rules. */
const FURTHEST_CREDIBLE = 1_000;

/** The 95% Wilson interval. */
export function wilson(hits: number, count: number): Interval {
  const squared = USUAL_DEVIATIONS ** 2;
  const margin = USUAL_DEVIATIONS * Math.sqrt((hits * (count - hits)) / count + squared / 4);
  const end = (side: number): number => (hits + squared / 2 + side * margin) / (count + squared);
  return [hits === 0 ? 0 : end(-1), hits === count ? 1 : end(1)];
}

/** The chance of `hits` or more in `count`, at this share. */
function atLeast(hits: number, count: number, share: number): number {
  return jStat.ibeta(share, hits, count - hits + 1);
}

/** Whether `hits` is too many for a true share as low as this. */
export function isSurelyOver(share: number, hits: number, count: number, tail: number): boolean {
  // Within a standard error the answer is plain, and there the library's continued fraction converges badly.
  const isFar = hits - share * count > Math.sqrt(count * share * (1 - share));
  return isFar && atLeast(hits, count, share) < tail;
}

/** Clopper and Pearson's exact bounds on a share. */
export function binomialBounds(hits: number, count: number, tail: number): Interval {
  const lowest = (some: number): number => {
    if (some === 0) return 0;
    // Not `bisect`, which works out each point three times: a check makes thousands of these.
    let [low, high] = [0, some / count];
    while (high - low > 1e-15) {
      const middle = (low + high) / 2;
      if (atLeast(some, count, middle) < tail) low = middle;
      else high = middle;
    }
    return high;
  };
  return [lowest(hits), 1 - lowest(count - hits)];
}

/** `deviations` is slow, and most figures of a run ask for the same few. */
const known = new Map<string, number>();

/** How many standard errors leave `tail` beyond them, by Student's t. */
export function deviations(tail: number, count: number): number {
  const freedom = Math.min(count - 1, 1e6);
  // `bisect` asks for each point three times.
  const beyond = remembered((t: number) => jStat.ibeta(freedom / (freedom + t * t), freedom / 2, 0.5) / 2);
  const key = `${tail} ${freedom}`;
  if (known.size > 1_000) known.clear();
  if (!known.has(key))
    known.set(
      key,
      bisect((t) => beyond(t) - tail, 0, 1e12, 99, 1e-9),
    );
  return known.get(key)!;
}

export interface Sample {
  /** At least 2. */
  count: number;
  mean: number;
  /** In the population form. */
  variance: number;
  /** The lowest and highest values met. */
  seen: Range;
  /** What the rules allow. */
  possible: Range;
  /** How far beyond `seen` one event that the sample never met could take a value. */
  leap?: number;
  /** The least by which two values can differ: 1 unless given. */
  step?: number;
}

export type BoundsMethod = (sample: Sample, tail: number) => Interval;

/**
 * Bounds on a mean, from what the sample saw. Each end is the further of Student's and a score bound, which asks how much more weight the
 * most extreme value on that side could have without our noticing. For a flag that is Wilson's bound. It keeps
 * the interval honest when values are skewed or rare, and open when every character gave the same one.
 * It also leaves room for an event too rare to have come up, which moves a value by `leap`.
 */
export function meanBounds(
  { count, mean, variance, seen, possible, leap = 0, step = 1 }: Sample,
  tail: number,
): Interval {
  const t = deviations(tail, count);
  const student = t * Math.sqrt(variance / (count - 1));
  const margin = (seenAway: number, possibleAway: number): number => {
    const nothingVaried = variance === 0 && possibleAway <= FURTHEST_CREDIBLE * step;
    const away = nothingVaried ? possibleAway : Math.max(seenAway, step);
    if (away <= 0) return 0;
    // The margin m solves count * m^2 = t^2 * (1 - m / away) * (variance + m * away).
    const [a, b, c] = [count / (t * t) + 1, variance / away - away, -variance];
    const score = (Math.sqrt(b * b - 4 * a * c) - b) / (2 * a);
    // An event that never came up in `count` characters may still have a chance of -ln(tail) / count.
    const unseen = (Math.min(leap, possibleAway - seenAway) * -Math.log(tail)) / count;
    return Math.min(possibleAway, Math.max(student, score, unseen));
  };
  return [
    mean - margin(mean - seen[0], mean - possible[0]),
    mean + margin(seen[1] - mean, possible[1] - mean),
  ];
}

/**
 * Bounds on a mean that hold for any distribution within `possible`, at every count at once. They are of the
 * empirical Bernstein kind, by betting: a mean is ruled out once a gambler who bets against it, and can never go
 * broke, would have multiplied their stake by 1 / tail (Ville's inequality). Fan's inequality bounds the winnings of
 * the best fixed bet by the mean and variance alone, and not knowing that bet costs a factor of 2 sqrt(count + 1).
 * Each end depends on that end of `possible` only.
 */
export function provenBounds(
  { count, mean, variance, possible }: Omit<Sample, 'seen'>,
  tail: number,
): Interval {
  const needed = Math.log((2 * Math.sqrt(count + 1)) / tail) / count;
  const margin = (room: number): number => {
    const isRuledOut = (away: number): boolean => {
      const [gain, square] = [away / (room - away), (variance + away * away) / (room - away) ** 2];
      return gain - square * Math.log1p(gain / square) >= needed;
    };
    let [low, high] = [0, Math.max(0, room)];
    while (high - low > 1e-9 * high) {
      const middle = (low + high) / 2;
      if (isRuledOut(middle)) high = middle;
      else low = middle;
    }
    return high;
  };
  return [mean - margin(mean - possible[0]), mean + margin(possible[1] - mean)];
}
