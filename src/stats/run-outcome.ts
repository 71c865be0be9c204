import type { CohortOutcome, MetricOutcome, Distribution } from '../engines/outcome.js';
import { ratioSeries } from '../engines/time-series.js';
import type { MetricEntry } from '../format/document.js';
import { LIMITS } from '../format/limits.js';
import { refuse } from '../format/problems.js';
import { isMetric, type LocalMetric } from '../language/keys.js';
import type { CompiledScenario } from '../model/compiled-scenario.js';
import type { MetricPlan, Model } from '../model/model.js';
import { FLAG_LIMITS, limitsOf, type Limits } from './layout.js';
import type { Result } from './result.js';

export type Basis = Pick<Result, 'method' | 'seed' | 'characters'>;

export interface CohortRun {
  /** The model that was run. */
  model: Model;
  outcome: CohortOutcome;
}

/** What some or all of a scenario's cohorts came to, by name. */
export interface RunOutcome extends Basis {
  cohorts: Map<string, CohortRun>;
}

/** One metric, or one fate, of one cohort. */
export interface Measured extends MetricOutcome, LocalMetric {
  /** Absent for a fate. */
  plan?: MetricPlan;
  isShare: boolean;
  /** The weight of the whole cohort, whether they count or not. */
  everyone: number;
  limits: Limits;
  /** For a ratio. */
  overLimits?: Limits;
}

const PARTY_ENDINGS: MetricPlan['builtIn'][] = ['left', 'first to end', 'fight'];

/** The same draws and final readings, for less work. */
export function withoutTimeSeries(model: Model): Model {
  return {
    ...model,
    charted: 0,
    points: [...new Set([0, model.points[model.points.length - 1]])],
    metrics: model.metrics.map((plan) => ({ ...plan, charted: false })),
    phases: undefined,
  };
}

/** Also without what only a party's report tells: how many were left, and who ended first and in which fight. */
export function withFiguresOnly(model: Model): Model {
  const metrics = model.metrics.filter(({ builtIn }) => !PARTY_ENDINGS.includes(builtIn));
  return withoutTimeSeries({ ...model, metrics });
}

const measured = new WeakMap<CohortRun, Measured[]>();

/** The scenario's metrics in order, then the fates that have no metric of their name. A party's include its members'. */
export function metricsOf(run: CohortRun): readonly Measured[] {
  return measured.get(run) ?? measured.set(run, listMetrics(run)).get(run)!;
}

function listMetrics({ model, outcome }: CohortRun): Measured[] {
  const everyone = outcome.weight;
  const metrics = model.metrics.map((plan, index): Measured => ({
    ...outcome.metrics[index],
    name: plan.name,
    member: plan.member,
    plan,
    isShare: plan.kind === 'chance',
    everyone,
    limits: limitsOf(model, plan.value),
    ...(plan.over !== undefined && {
      overLimits: limitsOf(model, plan.over),
      series:
        outcome.metrics[index].series &&
        ratioSeries(outcome.metrics[index].series, outcome.metrics[index - 1].series!),
    }),
  }));
  const ends = outcome.fates.map((met) => met[met.length - 1]);
  const fates = model.fates.map((name, fate): Measured => {
    const met = outcome.fates[fate];
    const final = flagDistribution(ends[fate], everyone);
    if (outcome.spared !== undefined)
      final.weights[0] = ends.reduce((sum, end, other) => (other === fate ? sum : sum + end), outcome.spared);
    const series = { estimate: met.map((weight) => Math.min(1, weight / everyone)) };
    return { name, final, series, isShare: true, everyone, limits: FLAG_LIMITS };
  });
  const shown = metrics.filter(({ plan }) => !plan!.hidden);
  return [...shown, ...fates.filter((fate) => !shown.some(isMetric({ metric: fate.name })))];
}

export function flagDistribution(hits: number, weight: number): Distribution {
  const mean = Math.min(1, hits / weight);
  const weights = [Math.max(0, weight - hits), hits];
  return { values: [0, 1], weights, width: 1, weight, mean, variance: mean * (1 - mean) };
}

/** As the scenario wrote it. A fate has none. */
export function entryOf(
  { scenario }: CompiledScenario,
  plan: MetricPlan | undefined,
): MetricEntry | undefined {
  if (!plan || plan.builtIn) return undefined;

  return scenario.metrics.find(({ name }) => name.text.normalize() === plan.name);
}

/** `counts` has, for each of the model's metrics, how many starting values its `by` has met. */
export function refuseTooManyGroups(
  compiled: CompiledScenario | undefined,
  model: Model,
  counts: number[],
): void {
  const crowded = model.metrics.find((_, index) => counts[index] > LIMITS.groups);
  if (!crowded) return;
  const by = compiled && entryOf(compiled, crowded)?.by;
  refuse(
    `\`by\` has more than ${LIMITS.groups} different starting values.`,
    by?.span,
    'Divide it to make wider groups, as in `by: gold / 100`.',
  );
}
