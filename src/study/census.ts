// Who is measured in a study. A `count` or an `each` may rest on a varied param, and `[*]` then means all that there are at each point.
import type { Setting } from '../format/document.js';
import { Problems } from '../format/problems.js';
import { referentsOf } from '../language/check/metrics.js';
import type { CheckedScenario } from '../language/cohort.js';
import { localName } from '../language/keys.js';
import type { Cohort, CompiledScenario } from '../model/compiled-scenario.js';
import { figureNamed } from './figures.js';
import { splitIndex } from './params.js';
import type { Axis } from './results.js';
import { gridOf, settingsAt } from './vary.js';

/** Each cohort of any of these, with every member that it has in any. */
export function cohortsOfAll(variations: Pick<CompiledScenario, 'cohorts'>[]): Cohort[] {
  const cohorts = new Map<string, Cohort>();
  for (const cohort of variations.flatMap((each) => each.cohorts)) {
    const lists = [cohorts.get(cohort.name)?.metrics ?? [], cohort.metrics].sort(
      (a, b) => b.length - a.length,
    );
    const metrics = [...new Map(lists.flat().map((metric) => [localName(metric), metric])).values()];
    cohorts.set(cohort.name, { ...cohort, metrics });
  }
  return [...cohorts.values()];
}

function censusOf({ cohorts }: CheckedScenario): string {
  return JSON.stringify(cohorts.map((plan) => [plan.name, referentsOf(plan).map(localName)]));
}

/** The axes that change who there is, and one of their points for each census. Nothing, if none does. */
export function censusPoints(
  compiled: CompiledScenario,
  axes: Axis[],
  checkWith: (settings: Setting[]) => CheckedScenario,
): { axes: Axis[]; points: string[][] } | undefined {
  const { scenario, shapingParams } = compiled.checked.program;
  if (!scenario.population.some(({ each, members }) => each?.length || members?.some(({ count }) => count)))
    return undefined;
  const censusAt = (some: Axis[], values: string[]): string | undefined =>
    new Problems().attempt(() => censusOf(checkWith(settingsAt(some, values))));
  const usual = censusOf(compiled.checked);
  const shaping = axes.filter(
    ({ param }) =>
      figureNamed(compiled, param)?.subject === 'count' ||
      [...shapingParams].some(({ name }) => name === splitIndex(param)[0]),
  );
  /** With the others at their last values. */
  const atEnd = (axis: Axis, end: number): string | undefined =>
    censusAt(
      shaping,
      shaping.map((other) => other.values.at(other === axis ? end : -1)!),
    );
  const moving = shaping.filter(
    (axis) =>
      axis.values.some((value) => censusAt([axis], [value]) !== usual) ||
      (shaping.length > 1 && atEnd(axis, 0) !== atEnd(axis, -1)),
  );
  if (moving.length === 0) return undefined;
  const points = new Map(gridOf(moving).map((values) => [censusAt(moving, values), values]));
  return { axes: moving, points: [...points.values()] };
}
