import { BUDGETS } from '../engines/exact/solution.js';
import type { CompiledScenario } from '../model/compiled-scenario.js';
import { widthsOf } from '../stats/precision.js';
import type { Result } from '../stats/result.js';
import { refuseTooManyGroups, type RunOutcome } from '../stats/run-outcome.js';
import { summarise } from '../stats/summary.js';
import type { Tally } from '../stats/tally.js';
import type { Executor } from './executor.js';
import { basisOf, methodOf, samplingOf, type SimulationOptions } from './options.js';
import {
  batchesIn,
  cohortsIn,
  modelIn,
  sampledOutcome,
  sampleUntilPrecise,
  talliesFor,
  type RunScope,
} from './sampling.js';
import { Scheduler, type Job, type WorkOptions } from './scheduler.js';
import { isWorthSolving, solvedRun, solveModel } from './solving.js';

type ScopedOptions = SimulationOptions & RunScope;

/** `shortfall` is a warning that the precision asked for was not reached. */
type SampledOutcome = RunOutcome & { shortfall?: string };

/** Runs compiled scenarios. Its threads start when first needed and serve every later run, until `close`. */
export class Simulator {
  readonly scheduler: Scheduler;

  constructor(executor: Executor) {
    this.scheduler = new Scheduler(executor);
  }

  async run(compiled: CompiledScenario, options: Omit<ScopedOptions, 'cohorts'> = {}): Promise<Result> {
    const outcome = await this.outcome(compiled, { ...options, cohorts: undefined });
    const result = summarise(compiled, outcome, options);
    if (outcome.shortfall) result.warnings.push(outcome.shortfall);
    return result;
  }

  /** A run without its summary: read it with `measure`. */
  async outcome(compiled: CompiledScenario, options: ScopedOptions = {}): Promise<SampledOutcome> {
    return (await this.solve(compiled, options)) ?? this.sample(compiled, options);
  }

  /** Undefined when the method is `sample`, or is `auto` and some cohort needs more than `work`. */
  async solve(
    compiled: CompiledScenario,
    options: ScopedOptions,
    work?: number,
  ): Promise<RunOutcome | undefined> {
    const method = methodOf(options);
    if (method === 'sample') return undefined;
    if (method === 'auto' && !cohortsIn(compiled, options).every((cohort) => isWorthSolving(cohort)))
      return undefined;
    const basis = basisOf(compiled, options);
    const budget = { ...BUDGETS[method], ...(work && { work }) };
    const tooLarge = Symbol();
    try {
      const runs = await this.scheduler.map(cohortsIn(compiled, options), async (cohort) => {
        const { name } = cohort;
        const model = modelIn(compiled, cohort, 'exact', options);
        const solution = await solveModel(this.scheduler, model, budget, options.signal);
        if (method === 'auto' && solution.outcome === 'too large') throw tooLarge;
        return [name, solvedRun(compiled, name, model, solution)] as const;
      });
      return { method: 'exact', ...basis, cohorts: new Map(runs) };
    } catch (error) {
      if (error === tooLarge) return undefined;
      throw error;
    }
  }

  async sample(compiled: CompiledScenario, options: ScopedOptions): Promise<SampledOutcome> {
    const sampling = samplingOf(compiled, options);
    const { seed } = sampling;
    const batches = batchesIn(compiled, options);
    const size = batches.flat().length;
    // Only a run for a precision comes back to its tallies.
    const kept =
      sampling.precision && batches.map((cohorts) => talliesFor(compiled, { ...options, cohorts }));
    const extend = async (first: number, last: number): Promise<RunOutcome> => {
      const cohorts: RunOutcome['cohorts'] = new Map();
      for (const [index, batch] of batches.entries()) {
        const tallies = kept ? kept[index] : talliesFor(compiled, { ...options, cohorts: batch });
        const before = (first - 1) * size + (last - first + 1) * cohorts.size;
        const onProgress: WorkOptions['onProgress'] = ({ done }) =>
          options.onProgress?.({ done: before + done, total: last * size });
        await this.fill(compiled, tallies, { seed, first, last }, { ...options, onProgress });
        for (const [name, run] of sampledOutcome(tallies, seed, last).cohorts) cohorts.set(name, run);
      }
      return { method: 'sample', seed, characters: last, cohorts };
    };
    const { found, shortfall } = await sampleUntilPrecise(sampling, extend, widthsOf);
    return { ...found, shortfall };
  }

  /** Adds the characters numbered `first` to `last` to each cohort's tally. */
  async fill(
    compiled: CompiledScenario,
    tallies: Map<string, Tally>,
    { seed, first, last }: { seed: string; first: number; last: number },
    options: WorkOptions,
  ): Promise<void> {
    const jobs = [...tallies].map(([cohort, tally]): Job<'tally'> => ({
      counter: 'tally',
      sides: [{ compiled, cohort, model: tally.model }],
      seed,
      first,
      count: last - first + 1,
      into: tally,
      take(part) {
        if (part) tally.merge(part);
        refuseTooManyGroups(compiled, tally.model, tally.groupCounts());
      },
    }));
    await this.scheduler.sample(jobs, options);
  }

  close(): void {
    this.scheduler.close();
  }
}
