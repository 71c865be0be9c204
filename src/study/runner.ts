// Makes a study's many runs on one simulator, and keeps the record of how they were made.
import type { Reference } from '../language/expectations.js';
import type { CompiledScenario } from '../model/compiled-scenario.js';
import { labelsOf } from '../model/labels.js';
import { distinctFoes, notModelledIn } from '../model/not-modelled.js';
import { basisOf, type SimulationOptions } from '../run/options.js';
import { pointOf, type Point } from '../run/points.js';
import type { Scheduler } from '../run/scheduler.js';
import type { Simulator } from '../run/simulator.js';
import { withLabel } from '../stats/outline.js';
import { termName } from '../stats/statistics.js';
import { CohortRuns } from './cohort-runs.js';
import { ABSENT, type Observation } from './observation.js';
import type { StudyResult } from './results.js';

/** A study that looks for the best first samples each setting with this many characters, to rule most of them out. */
const GLANCE = 20_000;

export class Runner {
  readonly scheduler: Scheduler;
  readonly cohortRuns: CohortRuns;
  readonly options: SimulationOptions;
  /** Runs end in any order, so the summary sorts these. */
  readonly warnings = new Set<string>();
  private readonly methods = new Set<'exact' | 'sample'>();
  private characters = 0;
  private readonly runs = { done: 0, total: 0 };

  /** `references` are all that the study may ask for. For `withBounds`, see `Observation`. */
  constructor(
    simulator: Simulator,
    private readonly compiled: CompiledScenario,
    references: Reference[],
    private readonly asked: SimulationOptions,
    { withBounds = true } = {},
  ) {
    const { method = 'auto', characters, precision, engine, signal } = asked;
    this.scheduler = simulator.scheduler;
    this.cohortRuns = new CohortRuns(simulator, references, withBounds);
    this.options = { method, characters, precision, engine, signal, seed: basisOf(compiled, asked).seed };
  }

  /** Options for a glance, which is a small first sample. Undefined where the full count is too small for it to save time. */
  get glance(): SimulationOptions | undefined {
    const isWorthIt = basisOf(this.compiled, this.asked).characters >= 4 * GLANCE;
    return isWorthIt ? { characters: GLANCE, precision: undefined } : undefined;
  }

  /** Progress is counted in runs: this many more are to come, or if it is negative, fewer. */
  plan(runs: number): void {
    this.runs.total += runs;
    this.advance(0);
  }

  /** One run, in which each cohort is solved if it can be. `sampling` overrides the study's own. */
  measure(
    scenario: Point | CompiledScenario,
    references: Reference[],
    sampling?: SimulationOptions,
  ): Promise<Observation[]> {
    const point = pointOf(scenario);
    return this.byCohort(references, (cohort, some) => {
      const solve = this.cohortRuns.solver(point, cohort, this.options);
      return async (options) => {
        let found = await solve();
        const compiled = !found && (await this.toSample(point, cohort));
        if (compiled) found = await this.cohortRuns.sample(compiled, cohort, { ...options, ...sampling });
        return some.map((reference) => (found ? this.record(found.get(termName(reference))!) : ABSENT));
      };
    });
  }

  /** Nothing, if the point lacks the cohort. */
  async toSample(point: Point, cohort: string): Promise<CompiledScenario | undefined> {
    const compiled = await point.ready(['sample'], this.scheduler, this.options.signal);
    return compiled.cohorts.some(({ name }) => name === cohort) ? compiled : undefined;
  }

  /** Counts as one run. `prepare` is called at once for each cohort, and gives the work that finds its figures. */
  async byCohort<Found>(
    references: Reference[],
    prepare: (cohort: string, some: Reference[]) => (options: SimulationOptions) => Promise<Found[]>,
  ): Promise<Found[]> {
    const cohorts = [...new Set(references.map(({ cohort }) => cohort))].map((cohort) => {
      const some = references.filter((reference) => reference.cohort === cohort);
      return { some, work: prepare(cohort, some) };
    });
    const found = new Map<Reference, Found>();
    await this.scheduler.map(cohorts, async ({ some, work }) => {
      let told = 0;
      const reach = (part: number): void => {
        this.advance(Math.max(0, part - told) / cohorts.length);
        told = Math.max(part, told);
      };
      try {
        const figures = await work({ ...this.options, onProgress: ({ done, total }) => reach(done / total) });
        some.forEach((reference, index) => found.set(reference, figures[index]));
      } finally {
        reach(1);
      }
    });
    // Cached runs never reach the scheduler, which is where an abort is usually noticed.
    this.options.signal?.throwIfAborted();
    return references.map((reference) => found.get(reference)!);
  }

  /** Notes the method, count and warnings of a figure that the result uses. */
  record(observation: Observation): Observation {
    if (observation === ABSENT) return observation;
    const { characters } = observation.outcome;
    this.methods.add(characters ? 'sample' : 'exact');
    this.characters = Math.max(this.characters, characters ?? 0);
    for (const warning of observation.warnings) this.warnings.add(warning);
    return observation;
  }

  /** What every study's result begins with. A varied param has no one value in force, so it is not listed. */
  summary<Name extends string>(
    study: Name,
    influences: Set<string>,
    varied: string[] = [],
  ): StudyResult & { study: Name } {
    const { title, about, params, assumptions, cohorts } = this.compiled;
    const { seed, characters } = basisOf(this.compiled, this.asked);
    const [method = 'exact'] = this.methods;
    const parties = cohorts.filter(({ members }) => members).length;

    return {
      format: 1,
      study,
      title,
      ...(about && { about }),
      method: this.methods.size > 1 ? 'mixed' : method,
      seed,
      characters: this.characters || characters,
      ...(parties > 0 && { parties: parties === cohorts.length ? 'all' : 'some' }),
      params: params
        .filter(({ name }) => !varied.includes(name))
        .map((param) =>
          withLabel({ ...param, matters: influences.has(param.name) }, labelsOf(this.compiled.scenario)),
        ),
      assumed: assumptions.filter(({ name }) => influences.has(name)),
      notModelled: distinctFoes(notModelledIn(this.compiled)),
      warnings: [
        ...new Set([...this.compiled.warnings.map(({ message }) => message), ...[...this.warnings].sort()]),
      ],
    };
  }

  private advance(runs: number): void {
    this.runs.done += runs;
    const { done, total } = this.runs;
    this.asked.onProgress?.({ done: Math.floor(10 * done + 1e-6) / 10, total });
  }
}
