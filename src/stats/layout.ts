// What tallies and their statistics need of a model: its plans, and the limits of its readings.
import { ownLimitsOf } from '../model/inputs.js';
import { knownLimits, type ReadingLimits } from '../model/leaps.js';
import type { Model, Range } from '../model/model.js';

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
}

export const FLAG_LIMITS: Limits = { possible: [0, 1], leapFrom: () => 0 };

/** They are those of the point's own model, which a shared one has to build. So they are found only if they are read. */
export function limitsOf(model: Model, reading: number): Limits {
  return {
    get possible() {
      return ownLimitsOf(model)[reading].range;
    },
    leapFrom([low, high]) {
      const { step, factor } = ownLimitsOf(model)[reading];
      return Math.max(step, (factor - 1) * Math.max(-low, high));
    },
  };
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
