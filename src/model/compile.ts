// The pipeline from documents to models:
//
//   check    names and types, once for the scenario (language/)
//   lower    one cohort's run with every rule inlined, params folded in
//   narrow   ranges, which remove dead branches and needless checks
//   prune    what no metric, draw or fault can see
import type { Scenario, Setting } from '../format/document.js';
import { Problems, type Problem } from '../format/problems.js';
import { check, type Checked } from '../language/check/scenario.js';
import type { CohortPlan, PlannedMetric } from '../language/cohort.js';
import { unrecorded } from '../language/inputs.js';
import { cohortOf, scheduleFor } from './cohort.js';
import type { Cohort, CompiledScenario } from './compiled-scenario.js';
import { Sites } from './lower/sites.js';
import { describeParams } from './params.js';
import { shareAmong, type SharedParts } from './points/alike-cohorts.js';
import { refuseSameStart } from './same-start.js';

/** Past this many cohorts, their plain models would be most of the memory of a run. */
const MOST_KEPT_WHOLE = 20;

/** A cohort whose regime is shorter keeps its last reading, so `at` needs only one that lasts long enough. */
function refuseLateMetrics(plans: CohortPlan[], problems: Problems): void {
  const programs = plans.map(({ program }) => program);
  const horizon = Math.max(...programs.map((program) => scheduleFor(program).horizon));
  for (const [index, { at, entry }] of (programs[0]?.metrics ?? []).entries()) {
    if (!programs.every((program) => (program.metrics[index]?.at ?? 0) > scheduleFor(program).horizon))
      continue;
    const message = `This is never read: it waits for tick ${at} of a regime that lasts ${horizon}.`;
    problems.error(message, entry.at?.span, 'Without `at`, a metric is read at the end.');
  }
}

/** Throws an InputError with every error that shows before the rules are inlined. */
export function checkWhole(scenario: Scenario, settings: Setting[], problems: Problems): Checked {
  const checked = check(scenario, settings, problems);
  problems.attempt(() => refuseLateMetrics(checked.cohorts, problems));
  problems.throwIfAny();
  return checked;
}

/** Some errors show only once the rules are inlined. This does that for every cohort, and throws them. */
export function lowerAll(compiled: CompiledScenario, problems = new Problems()): CompiledScenario {
  const { cohorts, checked } = compiled;
  // Later cohorts would mostly repeat the first one's error, and might each take as long to find it.
  if (!problems.attempt(() => cohorts.map(({ extent }) => extent))) problems.throwIfAny();
  for (const metric of checked.program.metrics) {
    // Foes come in a tick, so a metric that waits for them starts then.
    const isAtStart = ({ metric: { entry }, awaits }: PlannedMetric): boolean =>
      entry.name.text === metric.entry.name.text && !awaits;
    const having = cohorts.filter((_, index) => checked.cohorts[index].metrics.some(isAtStart));
    problems.attempt(() => refuseSameStart(metric, having));
  }
  problems.throwIfAny();
  return compiled;
}

/** A checked scenario whose cohorts are lowered only as they are asked for. So any use of one may throw an InputError. */
export function compileLazily(
  checked: Checked,
  warnings: Problem[],
  { sites = new Sites(), isLean = false } = {},
): CompiledScenario {
  const { program, cohorts, expectations, findRule, checkEveryFoe } = checked;
  const { scenario, assumptions } = program;
  const { title, about } = scenario.books[scenario.books.length - 1];
  return {
    scenario,
    title: title ?? scenario.name,
    about,
    cohorts: cohorts.map((plan) => cohortOf(plan, sites, isLean)),
    params: unrecorded(() => describeParams(checked)),
    assumptions,
    expectations,
    checked,
    findRule,
    checkEveryFoe,
    sites: sites.list,
    warnings,
  };
}

function withShared(own: Cohort, shared: SharedParts): Cohort {
  const { model, influences, sources, extent } = shared;
  const parts = Object.getOwnPropertyDescriptors({ model, influences, sources, extent });
  return Object.create(Object.prototype, { ...Object.getOwnPropertyDescriptors(own), ...parts });
}

/** Has the cohorts that differ only in figures share their code. */
function withAlikeShared(compiled: CompiledScenario, sites: Sites): CompiledScenario {
  const { checked, cohorts } = compiled;
  const own = (index: number): CompiledScenario => ({ ...compiled, cohorts: [cohorts[index]] });
  const lowered = (plan: CohortPlan): CompiledScenario => {
    const cohort = cohortOf(plan, sites);
    cohort.model('plain');
    return { ...compiled, checked: { ...checked, cohorts: [plan] }, cohorts: [cohort] };
  };
  const shared = new Map(checked.alike().flatMap((alike) => [...shareAmong(alike, own, lowered)]));
  return {
    ...compiled,
    cohorts: cohorts.map((cohort, index) =>
      shared.has(index) ? withShared(cohort, shared.get(index)!) : cohort,
    ),
  };
}

/** Checks a scenario, with `settings` on top of its own. Throws an InputError with every error found. */
export function compile(
  scenario: Scenario,
  settings: Setting[] = [],
  problems = new Problems(),
): CompiledScenario {
  const sites = new Sites();
  const checked = checkWhole(scenario, settings, problems);
  const isLean = checked.cohorts.length > MOST_KEPT_WHOLE;
  const compiled = compileLazily(checked, problems.warnings, { sites, isLean });
  return lowerAll(withAlikeShared(compiled, sites), problems);
}
