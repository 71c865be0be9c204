// What tallies and their statistics need of a model: its plans, and the limits of its readings.
import { ownLimitsOf } from '../model/inputs.js';
import { knownLimits, limitsOfReadings, type ReadingLimits } from '../model/leaps.js';
import type { Model, Range } from '../model/model.js';
import type { Interval } from './result.js';

/** Plain JSON, which shards store. */
export interface TallyLayout extends Pick<
  Model,
  'charted' | 'points' | 'metrics' | 'fates' | 'party' | 'timeline' | 'phases'
> {
  readings: ReadingLimits[];
}

/** What the compiler can tell of the values of a reading. */
export interface Limits {
  /** All that the rules allow. */
  possible: Range;
  /** How far beyond the values seen one write could take a character. */
  leapFrom(seen: Range): number;
  /** For one point of a shared model: those of all its points together, which are at hand. */
  shared?: Limits;
}

export const FLAG_LIMITS: Limits = { possible: [0, 1], leapFrom: () => 0 };

class LazyLimits implements Limits {
  constructor(
    private readonly find: () => ReadingLimits,
    readonly shared?: Limits,
  ) {}

  get possible(): Range {
    return this.find().range;
  }

  leapFrom([low, high]: Range): number {
    const { step, factor } = this.find();
    return Math.max(step, (factor - 1) * Math.max(-low, high));
  }
}

/** They are those of the point's own model, which a shared one has to build. So they are found only if they are read. */
export function limitsOf(model: Model, reading: number): Limits {
  const shared = model.inputs && new LazyLimits(() => limitsOfReadings(model)[reading]);
  return new LazyLimits(() => ownLimitsOf(model)[reading], shared);
}

/**
 * Gives `find(limits)`, for an interval that wider limits can only widen. A point's own limits lie between what its
 * sample saw and those of the model that it shares. So where those two give one interval, its own need not be found.
 */
export function withinLimits(
  limits: Limits[],
  seen: Range[],
  find: (limits: Limits[]) => Interval,
): Interval {
  if (!limits.some(({ shared }) => shared)) return find(limits);
  const least = find(limits.map((own, at) => (own.shared ? { possible: seen[at], leapFrom: () => 0 } : own)));
  const most = find(limits.map((own) => own.shared ?? own));
  return least.every((end, side) => end === most[side]) ? most : find(limits);
}

export function layoutOf(model: Model): TallyLayout {
  const { charted, points, metrics, fates, party, timeline, phases } = model;
  return { charted, points, metrics, fates, party, timeline, phases, readings: ownLimitsOf(model) };
}

/** A model with no code: its tallies can be merged and summarised, but it cannot run. */
export function modelWithoutCode({ readings, ...plans }: TallyLayout): Model {
  const cells = readings.map(({ range }) => ({ name: '', role: 'metric' as const, range }));
  knownLimits.set(cells, readings);
  return { ...plans, cells, readings: [...cells.keys()], start: [], tick: [], reading: [] };
}
