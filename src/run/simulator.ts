import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { LIMITS, inFigures } from '../format/limits.js';
import { refuse } from '../format/problems.js';
import type { Campaign, Cohort } from '../model/campaign.js';
import { nextCount, parsePrecision, widestFigure, type Precision } from '../stats/precision.js';
import type { Result } from '../stats/result.js';
import { summarise } from '../stats/summary.js';
import { refuseTooManyGroups, withoutCourses, type CohortSurvey, type Survey } from '../stats/survey.js';
import { Tally } from '../stats/tally.js';
import type { TaskName } from './chunk.js';
import { Dispatcher, type Job, type WorkOptions } from './dispatch.js';
import { solveCohort } from './solving.js';

export type Method = 'sample' | 'exact' | 'auto';

export interface SimulationOptions extends WorkOptions {
  /** In each cohort; by default the scenario's. With `precision`, the most to run. */
  characters?: number;
  seed?: string | number;
  /** `auto` solves exactly if that is cheap, and samples otherwise. The default is `sample`. */
  method?: Method;
  /** Runs until every 95% interval is this narrow on each side. */
  precision?: Precision;
}

export interface SurveyOptions extends SimulationOptions {
  /** Only these cohorts. */
  cohorts?: string[];
  /** Leaves out the courses over time, and in a result, which params matter. */
  light?: boolean;
}

/** Where a run for a precision starts, and where it gives up unless told how many characters it may have. */
export const FOR_PRECISION = { first: 10_000, most: 100_000_000 };

export function wholeNumber(what: string, value: number, most: number): number {
  if (Number.isInteger(value) && value >= 1 && value <= most) return value;
  return refuse(`\`${what}\` must be a whole number from 1 to ${inFigures(most)}, not ${value}.`);
}

/** The count and seed that were asked for, or else the scenario's. */
export function basisOf(
  { scenario }: Campaign,
  options: SimulationOptions,
): { characters: number; seed: string } {
  return {
    characters: wholeNumber('characters', options.characters ?? scenario.characters, LIMITS.characters),
    seed: String(options.seed ?? scenario.seed),
  };
}

/** `most` is the count in each cohort: a ceiling when there is a precision. */
export function samplingOf(
  campaign: Campaign,
  options: SimulationOptions,
): { seed: string; most: number; precision?: Precision } {
  const { seed, characters } = basisOf(campaign, options);
  if (options.precision === undefined) return { seed, most: characters };
  const most = options.characters ?? Math.max(characters, FOR_PRECISION.most);
  return { seed, most, precision: parsePrecision(String(options.precision)) };
}

/** An empty tally for each cohort that the options choose. */
export function talliesFor(campaign: Campaign, options: SurveyOptions): Map<string, Tally> {
  return new Map(
    chosen(campaign, options).map((cohort) => {
      const model = cohort.model('sample');
      return [cohort.name, new Tally(options.light ? withoutCourses(model) : model)];
    }),
  );
}

/** The tallies have all counted the same characters. */
export function surveyOf(tallies: Map<string, Tally>, seed: string, characters: number): Survey {
  const cohorts = [...tallies].map(([name, tally]): [string, CohortSurvey] => [
    name,
    { model: tally.model, findings: tally.findings() },
  ]);
  return { method: 'sample', seed, characters, cohorts: new Map(cohorts) };
}

function chosen(campaign: Campaign, { cohorts }: SurveyOptions): Cohort[] {
  return campaign.cohorts.filter(({ name }) => cohorts?.includes(name) ?? true);
}

/** Runs campaigns. Its threads start when first needed and serve every later run, until `close`. */
export class Simulator {
  private readonly dispatcher: Dispatcher;

  constructor({ threads = Math.min(availableParallelism(), LIMITS.threads) }: { threads?: number } = {}) {
    this.dispatcher = new Dispatcher(wholeNumber('threads', threads, LIMITS.threads));
  }

  async run(campaign: Campaign, options: Omit<SurveyOptions, 'cohorts'> = {}): Promise<Result> {
    const survey = await this.survey(campaign, { ...options, cohorts: undefined });
    const result = summarise(campaign, survey, options);
    const widest = options.precision && survey.method === 'sample' && widestFigure(survey, options.precision);
    if (widest && widest.times > 1) {
      const count = inFigures(survey.characters);
      result.warnings.push(
        `After ${count} characters \`${widest.name}\` is still less precise than was asked.`,
      );
    }
    return result;
  }

  /** The findings without the summary: read them with `measure`. */
  async survey(campaign: Campaign, options: SurveyOptions = {}): Promise<Survey> {
    return (await this.solve(campaign, options)) ?? this.sample(campaign, options);
  }

  /** Undefined when the method is `sample`, or is `auto` and some cohort is too large. */
  async solve(campaign: Campaign, options: SurveyOptions): Promise<Survey | undefined> {
    const { method = 'sample', light, signal } = options;
    if (method === 'sample') return undefined;
    if (method !== 'exact' && method !== 'auto')
      refuse(`The method is sample, exact or auto, not \`${method}\`.`);
    const survey: Survey = { method: 'exact', ...basisOf(campaign, options), cohorts: new Map() };
    for (const cohort of chosen(campaign, options)) {
      signal?.throwIfAborted();
      const solved = solveCohort(campaign, cohort, method, light);
      if (!solved) return undefined;
      survey.cohorts.set(cohort.name, solved);
      await setImmediate();
    }
    return survey;
  }

  /** Adds the characters numbered `first` to `last` to each cohort's tally. */
  async fill(
    campaign: Campaign,
    tallies: Map<string, Tally>,
    { seed, first, last }: { seed: string; first: number; last: number },
    options: WorkOptions,
  ): Promise<void> {
    const jobs = [...tallies].map(([cohort, tally]): Job<'tally'> => ({
      task: 'tally',
      subjects: [{ campaign, cohort, model: tally.model }],
      seed,
      first,
      count: last - first + 1,
      take(part) {
        tally.merge(part);
        refuseTooManyGroups(campaign, tally.model, tally.groupCounts());
      },
    }));
    await this.perform(jobs, options);
  }

  /** Spreads any task over the threads. */
  async perform<Name extends TaskName>(jobs: Job<Name>[], options: WorkOptions): Promise<void> {
    const { engine = 'js' } = options;
    if (engine !== 'js' && engine !== 'simd') refuse(`The engine is js or simd, not \`${engine}\`.`);
    return this.dispatcher.perform(jobs, options);
  }

  close(): Promise<void> {
    return this.dispatcher.close();
  }

  private async sample(campaign: Campaign, options: SurveyOptions): Promise<Survey> {
    const { seed, precision, most } = samplingOf(campaign, options);
    const tallies = talliesFor(campaign, options);
    let [counted, last] = [0, precision ? Math.min(most, FOR_PRECISION.first) : most];
    for (;;) {
      const before = counted * tallies.size;
      const onProgress: WorkOptions['onProgress'] = ({ done, total }) =>
        options.onProgress?.({ done: before + done, total: before + total });
      await this.fill(campaign, tallies, { seed, first: counted + 1, last }, { ...options, onProgress });
      const survey = surveyOf(tallies, seed, last);
      const times = precision && last < most ? widestFigure(survey, precision).times : 0;
      if (times <= 1) return survey;
      [counted, last] = [last, nextCount(last, times, most)];
    }
  }
}
