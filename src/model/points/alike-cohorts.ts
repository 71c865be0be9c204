// Cohorts that differ only in figures are points of one template, so their code is lowered, analysed and built once.
import type { Setting } from '../../format/document.js';
import { Problems } from '../../format/problems.js';
import { settingOf } from '../../format/settings.js';
import type { AlikeCohorts } from '../../language/check/alike.js';
import type { CohortPlan } from '../../language/cohort.js';
import type { Cohort, CompiledScenario } from '../compiled-scenario.js';
import { shapeOf } from './shape.js';
import { Template } from './template.js';

/** With fewer, little is saved, and each runs faster with its own figures folded in. */
const FEWEST = 8;
/** After so many templates in a row that serve only one cohort, the figures are taken to shape the code. */
const MOST_MISSES = 2;

/** What of a cohort can come from a template. */
export type SharedParts = Pick<Cohort, 'model' | 'influences' | 'extent' | 'sources'>;

/**
 * By the index of each cohort that can share. `own` gives a scenario of just that cohort, and `lowered` one of just a plan,
 * whose errors it throws.
 */
export function shareAmong(
  { cohorts, replan }: AlikeCohorts,
  own: (index: number) => CompiledScenario,
  lowered: (plan: CohortPlan) => CompiledScenario,
): Map<number, SharedParts> {
  const shared = new Map<number, SharedParts>();
  if (cohorts.length < FEWEST) return shared;
  let waiting = cohorts.map(({ index, figures }) => {
    const settings = figures.map((figure) => settingOf('figure', figure));
    return { index, settings, shape: shapeOf(settings) };
  });
  for (let misses = 0; waiting.length > 1 && misses < MOST_MISSES;) {
    const [first] = waiting;
    const compile = (traced: Setting[]): CompiledScenario =>
      lowered(
        replan(
          first.index,
          traced.map(({ value }) => value),
        ),
      );
    const options = { foreseen: waiting.map(({ shape }) => shape), isLoose: false };
    const template = new Problems().attempt(() => new Template(first.settings, compile, options));
    // The cohort's own compile will say what is wrong, at its own line.
    if (!template) break;
    const served = waiting.filter(({ shape }) => template.serves(shape));
    for (const { index, shape } of served) shared.set(index, template.at(shape, () => own(index)).cohorts[0]);
    waiting = waiting.filter((each) => each !== first && !shared.has(each.index));
    misses = served.length > 1 ? 0 : misses + 1;
  }
  return shared;
}
