// A plain `by` breaks a metric down by a starting value, which gives one group if no die has a say in it.
import { refuse } from '../format/problems.js';
import type { Metric } from '../language/program.js';
import type { Cohort } from './compiled-scenario.js';
import type { Model } from './model.js';
import { removeDeadCode } from './optimise/dead-code.js';
import { codeOf, holds } from './walk.js';

function startsAlike(model: Model, name: string): boolean {
  const cells = model.metrics.flatMap((plan) =>
    plan.name === name && plan.by ? model.readings[plan.by.group] : [],
  );
  const start = removeDeadCode({ ...model, tick: [] }, { cells, draws: false, faults: false });
  return !codeOf(start).some((statement) => holds(statement, ({ op }) => op === 'roll' || op === 'chance'));
}

/** `cohorts` are those that have the metric. */
export function refuseSameStart({ entry, by, byAtEnd }: Metric, cohorts: Cohort[]): void {
  if (!by || byAtEnd) return;
  const name = entry.name.text.normalize();
  if (cohorts.length === 0 || !cohorts.every(({ model }) => startsAlike(model('plain'), name))) return;
  const text = entry.by!.text.trim();
  refuse(
    `A plain \`by\` goes by the starting value, and \`${text}\` starts the same in every run.`,
    by.span,
    `For its last value, write \`by: ${text} at end\`.`,
  );
}
