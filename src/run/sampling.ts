import { LIMITS } from '../format/limits.js';
import type { CompiledScenario, Cohort, Purpose } from '../model/compiled-scenario.js';
import type { Model } from '../model/model.js';
import { nextLook, type Precision, type Width } from '../stats/precision.js';
import { withFiguresOnly, withoutTimeSeries, type CohortRun, type RunOutcome } from '../stats/run-outcome.js';
import { Tally } from '../stats/tally.js';
import type { Sampling } from './options.js';

/** How much of a scenario to run. */
export interface RunScope {
  /** Only these cohorts. */
  cohorts?: string[];
  /** Leaves out the time series, and in a result, which params matter. */
  light?: boolean;
  /** Leaves out all that `withFiguresOnly` does. Such an outcome can be measured, but not summarised. */
  figuresOnly?: boolean;
  /** Keeps every point of the time series, past the limit on them. */
  everyPoint?: boolean;
}

/** Where a run for a precision starts. */
const FIRST_COUNT = 10_000;
/** A point of a time series takes up to a few kilobytes while it is tallied, and 50 bytes afterwards. */
const POINTS_AT_ONCE = 50_000;

export function cohortsIn(compiled: CompiledScenario, { cohorts }: RunScope): Cohort[] {
  return compiled.cohorts.filter(({ name }) => cohorts?.includes(name) ?? true);
}

/** A cohort's model, with as much of its time series as the scope asks for and the scenario has room for. */
export function modelIn(
  compiled: CompiledScenario,
  cohort: Cohort,
  purpose: Purpose,
  scope: RunScope,
): Model {
  const model = cohort.model(purpose);
  if (scope.figuresOnly) return withFiguresOnly(model);
  if (scope.light) return withoutTimeSeries(model);
  const series = compiled.cohorts.reduce((sum, { metrics }) => sum + metrics.length, 0);
  const stride = Math.ceil((series * model.points.length) / LIMITS.chartedPoints);
  if (stride <= 1 || scope.everyPoint) return model;
  const points = model.points.filter((_, index, { length }) => index % stride === 0 || index === length - 1);
  return { ...model, points };
}

/** The names of the cohorts in scope, in batches whose tallies are small enough to hold at once. */
export function batchesIn(compiled: CompiledScenario, scope: RunScope): string[][] {
  const batches: string[][] = [];
  let room = 0;
  for (const cohort of cohortsIn(compiled, scope)) {
    const size = cohort.metrics.length * modelIn(compiled, cohort, 'sample', scope).points.length;
    if (size >= room) {
      batches.push([]);
      room = POINTS_AT_ONCE;
    }
    batches[batches.length - 1].push(cohort.name);
    room -= size;
  }
  return batches;
}

/** An empty tally for each cohort in scope. */
export function talliesFor(compiled: CompiledScenario, scope: RunScope): Map<string, Tally> {
  return new Map(
    cohortsIn(compiled, scope).map((cohort) => [
      cohort.name,
      new Tally(modelIn(compiled, cohort, 'sample', scope)),
    ]),
  );
}

/** The tallies have all counted the same characters. */
export function sampledOutcome(tallies: Map<string, Tally>, seed: string, characters: number): RunOutcome {
  const cohorts = [...tallies].map(([name, tally]): [string, CohortRun] => [
    name,
    { model: tally.model, outcome: tally.outcome() },
  ]);
  return { method: 'sample', seed, characters, cohorts: new Map(cohorts) };
}

export function firstCountOf({ most, precision }: Omit<Sampling, 'seed'>): number {
  return precision ? Math.min(most, FIRST_COUNT) : most;
}

/**
 * Has `extend` add characters, until every figure of what it gives is precise enough or they run out.
 * `shortfall` is a warning, if the precision was not surely reached.
 */
export async function sampleUntilPrecise<Found>(
  { most, precision }: Sampling,
  extend: (first: number, last: number) => Promise<Found>,
  widths: (found: Found, precision: Precision) => Width[],
): Promise<{ found: Found; shortfall?: string }> {
  for (let [first, last] = [1, firstCountOf({ most, precision })]; ;) {
    const found = await extend(first, last);
    if (!precision) return { found };
    const { next, shortfall } = nextLook(widths(found, precision), last, most);
    if (!next) return { found, shortfall };
    [first, last] = [last + 1, next];
  }
}
