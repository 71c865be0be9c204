// The scenario under study, and its variations.
import type { Scenario, Setting } from '../format/document.js';
import { loadScenario } from '../format/files.js';
import { InputError, refuse } from '../format/problems.js';
import type { Reference } from '../language/expectations.js';
import type { Campaign } from '../model/campaign.js';
import { compile } from '../model/compile.js';
import { settingsOf, type Settings } from '../run/run.js';
import { paramsNamed, readAmount, splitIndex } from './params.js';
import type { Axis } from './results.js';
import { readAxis, settingAt } from './vary.js';

/** The value of `work`, or the bad input that stopped it. */
export async function orRefusal<T>(work: () => T | Promise<T>): Promise<T | InputError> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** An `each` may take its range from a param. */
export function refuseOtherCohorts(before: Campaign, after: Campaign): void {
  const names = new Set(after.cohorts.map(({ name }) => name));
  const lost = before.cohorts.find(({ name }) => !names.has(name));
  if (lost) refuse(`With that value there is no cohort \`${lost.name}\`, so there is nothing to compare.`);
}

export class Subject {
  /** As written, with the caller's settings. */
  readonly campaign: Campaign;
  private readonly settings: Setting[];
  private scenario: Scenario;

  constructor(path: string, set?: Settings) {
    this.scenario = loadScenario(path);
    this.settings = settingsOf(set);
    this.campaign = compile(this.scenario, this.settings);
  }

  /** Drops the metrics that were not asked for. The dice stay the same, and more can be solved exactly. */
  async narrowTo(references: Reference[]): Promise<void> {
    const wanted = new Set(references.map(({ metric }) => metric));
    const metrics = this.scenario.metrics
      .filter(({ name }) => wanted.has(name.text.normalize()))
      .map((metric) => ({ ...metric, by: undefined }));
    const narrow = { ...this.scenario, metrics, expect: [] };
    // A name that only a dropped metric used may now be refused as unused.
    const outcome = await orRefusal(() => compile(narrow, this.settings));
    if (!(outcome instanceof InputError)) this.scenario = narrow;
  }

  /** With more settings, after the caller's. */
  varied(...settings: Setting[]): Campaign {
    return compile(this.scenario, [...this.settings, ...settings]);
  }

  /** A variant is part of the file, so the caller's settings come after it. */
  variant(settings: Setting[]): Campaign {
    return compile(this.scenario, [...settings, ...this.settings]);
  }

  /** Reads one `--vary`, and refuses before any run the values that the param cannot take. */
  axis(written: string): Axis {
    const { params } = this.campaign;
    const axis = readAxis(written, params);
    for (const { target } of this.settings) {
      const [name, index] = splitIndex(target.text);
      if (paramsNamed(params, name)[0].name + index !== axis.param) continue;
      refuse(`\`${name}\` is both set and varied.`, target.span, 'Leave out one of the two.');
    }
    const isInside = (value: string, place: number): boolean =>
      place > 0 && place < axis.values.length - 1 && !!readAmount(value);
    axis.values.forEach((value, place) => isInside(value, place) || this.at([axis], [value]));
    return axis;
  }

  /** With each axis at its value. */
  at(axes: Axis[], values: string[]): Campaign {
    const campaign = this.varied(...axes.map((axis, place) => settingAt(axis, values[place])));
    refuseOtherCohorts(this.campaign, campaign);
    return campaign;
  }

  /** A value at an end of an axis may switch on rules that are off as the scenario is written. */
  influencesAlong(axes: Axis[], references: Reference[]): Set<string> {
    const ends = [0, -1].map((end) => axes.map(({ values }) => values.at(end)!));
    return influencesOf([this.campaign, ...ends.map((values) => this.at(axes, values))], references);
  }
}

/** The long names of the params and assumed things that any of these can depend on, in any of the campaigns. */
export function influencesOf(campaigns: Campaign[], references: Reference[]): Set<string> {
  const found = campaigns.flatMap(({ cohorts }) =>
    references.flatMap(({ cohort, metric }) => [
      ...(cohorts.find(({ name }) => name === cohort)?.influences(metric) ?? []),
    ]),
  );
  return new Set(found);
}
