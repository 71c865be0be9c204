// Runs one cohort at a time for a study, and does no work that cannot change the answer.
import { BUDGETS } from '../engines/exact/solution.js';
import type { Reference } from '../language/expectations.js';
import type { Cohort, CompiledScenario, Purpose } from '../model/compiled-scenario.js';
import { sharedText } from '../model/inputs.js';
import type { Model } from '../model/model.js';
import type { RunPurpose } from '../run/compiling.js';
import { methodOf, samplingOf, type SimulationOptions } from '../run/options.js';
import type { Point } from '../run/points.js';
import { isWorthSolving } from '../run/solving.js';
import type { Simulator } from '../run/simulator.js';
import type { RunOutcome } from '../stats/run-outcome.js';
import { termName } from '../stats/statistics.js';
import { observe, type Observation } from './observation.js';

/** By `termName`. */
export type Observations = Map<string, Observation>;

/** Solving may always have this much work, which takes about as long as compiling for a sample would. */
const LEAST_WORK = 500_000;
/** The part of its budget that a cohort keeps, once its first run has proved too large. */
const AFTER_FAILURE = 0.1;
/** The size of the cache of figures, in characters of its keys. */
const MOST_TEXT = 8_000_000;

/** A cache key: models with the same text have the same odds, and give the same results from the same dice. */
export function textOf(model: Model): string {
  // Faults are numbered across all cohorts.
  return model.inputs ? sharedText(model) : sharedText(model).replace(/"(site|fault)":\d+/g, '"$1"');
}

function cohortIn({ cohorts }: CompiledScenario, cohort: string): Cohort | undefined {
  return cohorts.find(({ name }) => name === cohort);
}

export function modelOf(compiled: CompiledScenario, cohort: string, purpose: Purpose): Model {
  return cohortIn(compiled, cohort)!.model(purpose);
}

/** Under `auto`, solving may cost about as much as the sampling that it would save. */
function workFor(compiled: CompiledScenario, cohort: string, options: SimulationOptions): number {
  const { ticks, statements } = cohortIn(compiled, cohort)!.extent;
  // What one character costs, in steps of the exact engine: fitted to the bundled scenarios, within threefold.
  const saved = samplingOf(compiled, options).most * (10 + (ticks * Math.sqrt(statements + 1)) / 14);
  // Rounded, so that a change to code which never runs leaves it as it was.
  return Math.min(BUDGETS.auto.work, Math.max(LEAST_WORK, 2 ** Math.round(Math.log2(saved))));
}

/** The first run of a cohort at one count. It shows whether it is worth trying to solve the rest. */
interface Scout {
  point: Point;
  /** The work that it was allowed, and what it found. Nothing, if its point lacks the cohort. */
  report?: Promise<{ work: number; found?: Observations } | undefined>;
}

export class CohortRuns {
  /** By the model's text, and then by the cohort, the way of running and the inputs. */
  private readonly known = new Map<string, Map<string, Promise<Observations | undefined>>>();
  private knownText = 0;
  private readonly scouts = new Map<string, Scout>();

  /** `references` are all that the study may ask for. */
  constructor(
    private readonly simulator: Simulator,
    private readonly references: Reference[],
    private readonly withBounds: boolean,
  ) {}

  /**
   * Gives a function that solves the cohort, if the method allows and it is cheap enough. Runs that share
   * the threads end in any order, so it is the order of these calls that decides which is the scout.
   */
  solver(point: Point, cohort: string, options: SimulationOptions): () => Promise<Observations | undefined> {
    const method = methodOf(options);
    if (method === 'sample') return async () => undefined;
    const attempt = async (
      purposes: RunPurpose[],
      workOf: (compiled: CompiledScenario) => number,
      at = point,
    ): NonNullable<Scout['report']> => {
      const compiled = await at.ready(purposes, this.simulator.scheduler, options.signal);
      if (!cohortIn(compiled, cohort)) return undefined;
      const work = workOf(compiled);
      if (method === 'auto' && !isWorthSolving(cohortIn(compiled, cohort)!, work)) return { work: 0 };
      return { work, found: await this.solve(compiled, cohort, work, options) };
    };
    if (method === 'exact') return async () => (await attempt(['exact'], () => BUDGETS.exact.work))?.found;
    const key = JSON.stringify([options.characters, options.precision, cohort]);
    const scout = this.scouts.get(key) ?? this.scouts.set(key, { point }).get(key)!;
    const whole = (compiled: CompiledScenario): number => workFor(compiled, cohort, options);
    return async () => {
      const report = await (scout.report ??= attempt(['sample'], whole, scout.point));
      if (scout.point === point) return report?.found;
      if (!report || report.found) return (await attempt(['exact'], whole))?.found;
      const work = report.work * AFTER_FAILURE;
      return work < LEAST_WORK ? undefined : (await attempt(['exact', 'sample'], () => work))?.found;
    };
  }

  async sample(
    compiled: CompiledScenario,
    cohort: string,
    options: SimulationOptions,
  ): Promise<Observations> {
    const { characters, precision, seed } = options;
    const how = JSON.stringify([characters, precision, seed]);
    const run = (): Promise<RunOutcome> =>
      this.simulator.sample(compiled, { ...options, cohorts: [cohort], figuresOnly: true });
    return (await this.once(cohort, how, modelOf(compiled, cohort, 'sample'), run))!;
  }

  private solve(
    compiled: CompiledScenario,
    cohort: string,
    work: number,
    options: SimulationOptions,
  ): Promise<Observations | undefined> {
    return this.once(cohort, `${work}`, modelOf(compiled, cohort, 'exact'), () =>
      this.simulator.solve(compiled, { ...options, cohorts: [cohort], light: true }, work),
    );
  }

  /** Caches figures by model, since a param that cannot reach a cohort leaves its model unchanged. */
  private once(
    cohort: string,
    how: string,
    model: Model,
    run: () => Promise<RunOutcome | undefined>,
  ): Promise<Observations | undefined> {
    const [text, key] = [textOf(model), JSON.stringify([cohort, how, model.inputs])];
    if (!this.known.has(text)) this.knownText += text.length;
    const runs = this.known.get(text) ?? new Map<string, Promise<Observations | undefined>>();
    this.known.delete(text);
    this.known.set(text, runs);
    for (const oldest of this.known.keys()) {
      if (this.knownText <= MOST_TEXT || oldest === text) break;
      this.known.delete(oldest);
      this.knownText -= oldest.length;
    }
    if (!runs.has(key))
      runs.set(
        key,
        run().then((outcome) => outcome && this.observeAll(outcome, cohort)),
      );
    return runs.get(key)!;
  }

  private observeAll(run: RunOutcome, cohort: string): Observations {
    const references = this.references.filter((each) => each.cohort === cohort);
    return new Map(
      references.map((reference) => [termName(reference), observe(run, reference, this.withBounds)]),
    );
  }
}
