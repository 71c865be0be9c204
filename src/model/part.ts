// The part of a scenario that a study runs. The dice stay the same, compiling is quicker and more can be solved.
import type { MetricEntry } from '../format/document.js';
import type { Checked } from '../language/check/scenario.js';
import type { CohortPlan } from '../language/cohort.js';
import type { Metric, Program } from '../language/program.js';
import { remembered } from './remembered.js';

export interface Part {
  /** As the population names them, so that one stands for all of its `each`. */
  cohorts: string[];
  metrics: string[];
}

/** Leaves out the other cohorts and metrics, and all groups, which no study shows. */
export function partOf(checked: Checked, part: Part): Checked {
  const [families, names] = [new Set(part.cohorts), new Set(part.metrics)];
  const isKept = ({ name }: MetricEntry): boolean => names.has(name.text.normalize());
  const metricOf = remembered((metric: Metric): Metric => ({ ...metric, by: undefined, byAtEnd: false }));
  const programOf = remembered((program: Program): Program => ({
    ...program,
    metrics: program.metrics.filter(({ entry }) => isKept(entry)).map(metricOf),
  }));
  const planOf = (plan: CohortPlan): CohortPlan => ({
    ...plan,
    program: programOf(plan.program),
    metrics: plan.metrics.flatMap((planned) =>
      isKept(planned.metric.entry) ? { ...planned, metric: metricOf(planned.metric) } : [],
    ),
  });
  const cohorts = checked.cohorts.filter(({ name, each }) => families.has(each?.family ?? name));
  return { ...checked, program: programOf(checked.program), cohorts: cohorts.map(planOf), expectations: [] };
}
