import type { Scenario } from '../format/document.js';
import { refuse } from '../format/problems.js';
import type { ScenarioOptions } from '../run/options.js';
import type { Simulator } from '../run/simulator.js';
import { termName } from '../stats/statistics.js';
import { usualMeasures, distinct, measureOf, readMeasures, readTarget } from './measures.js';
import { tuningOf } from './nearest.js';
import type { SweepSeries, SweepResult } from './results.js';
import { Runner } from './runner.js';
import { Variations } from './variations.js';
import { gridOf, labelled, settingText } from './vary.js';

export interface SweepOptions extends ScenarioOptions {
  /** The params, each with its values: `dc=10..20`. */
  vary: string | string[];
  /** What to measure: `fighter.taint.median`, or `taint` for every cohort. By default the target's, or else all. */
  metric?: string | string[];
  /** A figure to mark: `fighter.corrupted=10%`. */
  target?: string;
}

/** Runs a scenario at each combination of the values of some params. The method is `auto` by default. */
export async function sweep(
  scenario: Scenario,
  simulator: Simulator,
  options: SweepOptions,
): Promise<SweepResult> {
  const variations = new Variations(scenario, options.set);

  const varied = variations.axes(options.vary);
  if (varied.length === 0)
    refuse('Name a param to vary.', undefined, { kind: 'example', option: 'vary', value: 'dc=10..20' });
  const compiled = variations.everyone;
  const target = options.target === undefined ? undefined : readTarget(options.target, compiled);
  if (target && target.relation !== '=') {
    refuse(
      'A sweep marks a figure, which is given with `=`.',
      undefined,
      'To keep within a limit, use `tune`.',
    );
  }
  const asked = distinct([...(target?.references ?? []), ...readMeasures(options.metric ?? [], compiled)]);
  const references = asked.length > 0 ? asked : usualMeasures(compiled);
  const grid = gridOf(varied);
  const influences = variations.prepare(varied, references);
  const params = varied.map(({ param }) => param);
  const measures = references.map((each) => ({
    ...measureOf(each, compiled),
    ...variations.reaches.of(params, each),
  }));

  const targeted = new Set(target?.references.map(termName));
  const runner = new Runner(simulator, compiled, references, options, { withBounds: false });
  runner.plan(grid.length);
  const found = await runner.scheduler.map(grid, (values) =>
    runner.measure(variations.at(varied, values), references),
  );
  const series = references.map((reference, index): SweepSeries => ({
    ...measures[index],
    ...(targeted.has(termName(reference)) && { target: target?.value }),
    points: grid.map((values, point) => ({ values, ...found[point][index].outcome })),
  }));
  const labels = grid.map((values) => (varied.length > 1 ? settingText(varied, values) : values[0]));
  const tunings = target?.references.map((_, index) => {
    const observations = found.map((point) => point[index]);
    return tuningOf(measures[index], labels, observations, target.value, variations.current(varied[0]));
  });
  const summary = runner.summary('sweep', influences, params);
  return {
    ...summary,
    ...variations.remarks(params, references, summary.warnings),
    varied: varied.map((axis) => labelled(axis, compiled)),
    series,
    ...(tunings && { tunings }),
  };
}
