// What one change does: solved on both sides, or sampled on the same characters.
import type { Reference } from '../language/expectations.js';
import type { CompiledScenario } from '../model/compiled-scenario.js';
import { ownModelOf } from '../model/inputs.js';
import type { Model } from '../model/model.js';
import type { PartOf } from '../run/chunk.js';
import { samplingOf, type SimulationOptions } from '../run/options.js';
import { pointOf, type Point } from '../run/points.js';
import { firstCountOf, sampledOutcome, sampleUntilPrecise } from '../run/sampling.js';
import { pairedTally, sharedQuantities } from '../stats/paired.js';
import { widthOf } from '../stats/precision.js';
import { differenceOfBounds, measuredFor, termName, type Figure } from '../stats/statistics.js';
import { withFiguresOnly, type RunOutcome } from '../stats/run-outcome.js';
import { Tally } from '../stats/tally.js';
import { modelOf, textOf, type Observations } from './cohort-runs.js';
import { ABSENT, observe } from './observation.js';
import type { Difference, Reading } from './results.js';
import type { Runner } from './runner.js';

type Sides = Pick<Difference, 'before' | 'after' | 'change'>;

interface ContrastOptions {
  /** See `PairedTally.difference`. */
  sharesLimits?: boolean;
}

/** Two solutions that differ by less than this part of their size differ only in rounding. */
const ROUNDING = 1e-12;

export const NO_CHANGE: Reading = { estimate: null, interval: null };

function exactChange({ estimate: before }: Reading, { estimate: after }: Reading): Reading {
  if (before === null || after === null) return NO_CHANGE;
  const estimate = Math.abs(after - before) > ROUNDING * Math.abs(before) ? after - before : 0;
  return { estimate, interval: [estimate, estimate] };
}

/** Samples one cohort of two scenarios on the same characters. With a precision, it is the changes that are made that precise. */
async function samplePairs(
  runner: Runner,
  scenarios: CompiledScenario[],
  references: Reference[],
  options: SimulationOptions & ContrastOptions,
): Promise<Sides[]> {
  const [{ cohort }] = references;
  const sampling = samplingOf(scenarios[0], options);
  const { seed } = sampling;
  const sides = scenarios.map((compiled) => ({
    compiled,
    cohort,
    model: withFiguresOnly(modelOf(compiled, cohort, 'sample')),
  }));
  const models = sides.map(({ model }) => model) as [Model, Model];
  const tallies = models.map((model) => new Tally(model));
  const pairs = new Map(
    sharedQuantities(...models).map((each) => [termName({ cohort, ...each }), pairedTally(models, each)]),
  );
  const changeIn = (reference: Reference, runs: RunOutcome[]): Figure => {
    const { statistic } = reference;
    const isMean = statistic === 'estimate' || statistic === 'reached';
    const pair = pairs.get(termName({ ...reference, statistic: isMean ? statistic : 'estimate' }));
    if (!pair) return { ...ABSENT.outcome, isShare: false };
    return isMean
      ? pair.difference(options.sharesLimits)
      : differenceOfBounds(
          runs.map((run) => measuredFor(run, reference)),
          statistic,
        );
  };
  const take = (part: PartOf<'paired'>): void => {
    tallies.forEach((tally, side) => tally.merge(part.sides[side]));
    [...pairs.values()].forEach((pair, index) => pair.merge(part.pairs[index]));
  };
  const extend = async (first: number, last: number): Promise<RunOutcome[]> => {
    await runner.scheduler.sample(
      [{ counter: 'paired', sides, seed, first, count: last - first + 1, take }],
      options,
    );
    return tallies.map((tally) => sampledOutcome(new Map([[cohort, tally]]), seed, last));
  };
  const { found, shortfall } = await sampleUntilPrecise(sampling, extend, (runs, precision) =>
    references.map((reference) => {
      const { outcome, deviation } = observe(runs[0], reference);
      const size = Math.max(Math.abs(outcome.estimate ?? 0), deviation);
      return widthOf(termName(reference), changeIn(reference, runs), size, precision);
    }),
  );
  return references.map((reference) => {
    const [before, after] = found.map(
      (run) => runner.record(observe({ ...run, shortfall }, reference)).outcome,
    );
    const { estimate, interval } = changeIn(reference, found);
    return { before, after, change: { estimate, interval, characters: before.characters } };
  });
}

const ownTexts = new WeakMap<Model, string>();

/** A study holds many changes against one side, so this is remembered. */
function ownTextOf(model: Model): string {
  return ownTexts.get(model) ?? ownTexts.set(model, textOf(ownModelOf(model))).get(model)!;
}

/** Whether two models differ in nothing. The last test takes longest, since a shared model must build the point's own. */
function areSame([a, b]: Model[], isWorthBuilding: boolean): boolean {
  if (a.inputs && `${a.inputs}` === `${b.inputs}` && textOf(a) === textOf(b)) return true;
  return isWorthBuilding && ownTextOf(a) === ownTextOf(b);
}

/** One run. A figure that one side lacks is absent there. */
export function contrast(
  runner: Runner,
  scenarios: [before: Point | CompiledScenario, after: Point | CompiledScenario],
  references: Reference[],
  { sharesLimits }: ContrastOptions = {},
): Promise<Sides[]> {
  const points = scenarios.map(pointOf);
  return runner.byCohort(references, (cohort, some) => {
    const [solveBefore, solveAfter] = points.map((each) =>
      runner.cohortRuns.solver(each, cohort, runner.options),
    );
    const sidesOf = (...found: Observations[]): Sides[] =>
      some.map((reference) => {
        const [before, after] = found.map((side) => runner.record(side.get(termName(reference))!).outcome);
        const { characters } = before;
        return {
          before,
          after,
          change: { ...exactChange(before, after), ...(characters && { characters }) },
        };
      });
    const apart = async (): Promise<Sides[]> => {
      runner.plan(2);
      const [before, after] = await Promise.all(points.map((each) => runner.measure(each, some)));
      return some.map((_, at) => ({
        before: before[at].outcome,
        after: after[at].outcome,
        change: NO_CHANGE,
      }));
    };
    return async (options) => {
      const before = await solveBefore();
      const after = before && (await solveAfter());
      if (before && after) return sidesOf(before, after);
      const [ours, theirs] = await Promise.all(points.map((each) => runner.toSample(each, cohort)));
      if (!ours || !theirs) return apart();
      const models = [ours, theirs].map((each) => modelOf(each, cohort, 'sample'));
      // A run for a precision might never be content with a change of nothing, so that is ruled out first.
      if (!areSame(models, !!options.precision || !models[1].inputs))
        return samplePairs(runner, [ours, theirs], some, { ...options, sharesLimits });
      // The change is nothing, which is as precise as anyone could ask.
      const count = options.precision && {
        characters: firstCountOf(samplingOf(ours, options)),
        precision: undefined,
      };
      const both = await runner.cohortRuns.sample(ours, cohort, { ...options, ...count });
      return sidesOf(both, both);
    };
  });
}
