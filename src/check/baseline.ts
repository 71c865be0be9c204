// What a scenario's figures were when someone last accepted them.
import { globSync } from 'tinyglobby';
import * as z from 'zod';
import { stemOf } from '../format/scenario.js';
import type { CompiledScenario } from '../model/compiled-scenario.js';
import { exists } from '../node/disk.js';
import { readStored } from '../node/stored.js';
import { estimateOf, figureOf, termName } from '../stats/statistics.js';
import { metricsOf, type Measured, type RunOutcome } from '../stats/run-outcome.js';
import { partsOf } from './changes.js';

/** The chance that the truth lay beyond one stored margin. */
export const TAIL = 1e-8;
/** A sampled mean of fewer characters is not recorded. Their share is. */
const FEWEST_COUNTED = 1_000;
/** The default tolerance, in standard deviations of one character: 2 points for a share of 50%. */
const DEVIATIONS = 0.04;
const LEAST_TOLERANCE = { share: 0.001, mean: 0.01 };
/** A tolerance of fewer margins than this could leave unchanged odds undecided at a check's last look. */
const MARGINS = 2;
/** Unless told how many, a baseline samples at least this many, with which the default tolerance is `MARGINS` wide. */
export const ENOUGH_CHARACTERS = 80_000;
/** A rare, large value widens a tolerance this many times at most. Past that, the figure stays undecided. */
const MOST_WIDENING = 10;
const SCENARIOS = '*.{yaml,yml}';
export const EXACT_DIGITS = 10;

const figure = z
  .object({
    was: z.number(),
    /** How far the truth may have been from `was`. Absent when exact. */
    margin: z.number().min(0).optional(),
    /** Used unless the metric has a `tolerance` of its own. */
    tolerance: z.number().min(0),
  })
  .strict();

const schema = z.object({
  format: z.literal(1),
  method: z.enum(['sample', 'exact']),
  characters: z.int().min(1).max(1e9).optional(),
  params: z.record(z.string(), z.string()),
  figures: z.record(z.string(), figure),
  /** A digest of each rule, cohort, foe and phase. 738fc49 recorded none. */
  parts: z.record(z.string(), z.string()).optional(),
});

export type Baseline = z.infer<typeof schema>;
export type Recorded = z.infer<typeof figure>;

function folderOf(file: string): string {
  return file.slice(0, file.search(/[^\\/]*$/));
}

function filesBeside(file: string, pattern: string): string[] {
  return globSync(pattern, { cwd: folderOf(file) || '.', caseSensitiveMatch: false }).sort();
}

/** The baselines beside a scenario that belong to no file, as after a renaming. */
export function orphanedBaselines(file: string): string[] {
  const baselines = filesBeside(file, 'baselines/*.json');
  if (baselines.length === 0) return [];
  const names = new Set(filesBeside(file, SCENARIOS).flatMap((name) => [name, stemOf(name)]));
  return baselines
    .filter((path) => !names.has(stemOf(path).slice(0, -'.json'.length)))
    .map((path) => folderOf(file) + path);
}

/**
 * `baselines/NAME.json`, beside the scenario. Where `NAME.yaml` has that, `NAME.yml` has `NAME.yml.json`;
 * `shared` is then the other's, which may be this file's from before it had a twin.
 */
export function baselinePath(file: string): { path: string; shared?: string } {
  const folder = folderOf(file);
  const name = file.slice(folder.length);
  const [usual, own] = [stemOf(name), name].map((stem) => `${folder}baselines/${stem}.json`);
  if (exists(own)) return { path: own };
  const twins = filesBeside(file, SCENARIOS).filter((other) => stemOf(other) === stemOf(name));
  return twins.indexOf(name) > 0 ? { path: own, shared: usual } : { path: usual };
}

export function readBaseline(path: string): Baseline {
  return readStored(path, {
    name: 'a baseline',
    schema,
    hint: 'Record it again with `attrition check --update`.',
  });
}

function rounded(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

function record(
  metric: Measured,
  statistic: 'estimate' | 'reached',
  method: RunOutcome['method'],
): Recorded | undefined {
  const { estimate, interval, isShare } = figureOf(metric, statistic, method, TAIL);
  if (estimate === null || !interval) return undefined;
  const isFromAll = statistic === 'reached' || metric.final.weight === metric.everyone;
  if (method === 'sample' && !isFromAll && metric.final.weight < FEWEST_COUNTED) return undefined;
  const sd = isShare ? Math.sqrt(estimate * (1 - estimate)) : estimateOf(metric.final, 'sd', method);
  const usual = Math.max(DEVIATIONS * sd, LEAST_TOLERANCE[isShare ? 'share' : 'mean']);
  const margin = Math.max(estimate - interval[0], interval[1] - estimate);
  const asSeen = { ...metric, limits: { possible: metric.limits.possible, leapFrom: (): number => 0 } };
  const [low, high] = figureOf(asSeen, statistic, method, TAIL).interval!;
  const seenMargin = Math.max(estimate - low, high - estimate);
  const tolerance = rounded(Math.max(usual, MARGINS * Math.min(margin, MOST_WIDENING * seenMargin)), 2);
  if (margin === 0) return { was: rounded(estimate, EXACT_DIGITS), tolerance };
  const was = Number(estimate.toFixed(Math.max(0, 2 - Math.floor(Math.log10(seenMargin || margin)))));
  // Rounding to two digits, and of `was`, takes off less than this adds.
  return { was, margin: rounded(1.06 * margin, 2), tolerance };
}

export function baselineOf(
  compiled: CompiledScenario,
  { method, characters, cohorts }: RunOutcome,
): Baseline {
  const figures: [string, Recorded][] = [];
  for (const [cohort, cohortRun] of cohorts) {
    for (const metric of metricsOf(cohortRun)) {
      for (const statistic of ['estimate', 'reached'] as const) {
        if (statistic === 'reached' && metric.plan?.counted === undefined) continue;
        const recorded = record(metric, statistic, method);
        if (recorded)
          figures.push([
            termName({ cohort, member: metric.member, metric: metric.name, statistic }),
            recorded,
          ]);
      }
    }
  }
  const influences = compiled.cohorts.map((cohort) => cohort.influences());
  const params = compiled.params.filter(({ name }) => influences.some((names) => names.has(name)));
  return {
    format: 1,
    method,
    characters: method === 'sample' ? characters : undefined,
    params: Object.fromEntries(params.map(({ name, value }) => [name, value])),
    figures: Object.fromEntries(figures),
    parts: partsOf(compiled.scenario),
  };
}

/** JSON with one line for each figure, so that it reads well in a diff. */
export function baselineText(baseline: Baseline): string {
  const joinLines = (figure: string): string => figure.replace(/\n\s*/g, ' ');
  return `${JSON.stringify(baseline, null, 2).replace(/\{\n\s+"was": [^"}]*(\n[^}]*)?\}/g, joinLines)}\n`;
}
