// The pipeline from documents to models:
//
//   check    names and types, once for the scenario (language/)
//   lower    one cohort's run with every rule inlined, params folded in
//   narrow   ranges, which remove dead branches and needless checks
//   prune    what no metric, draw or fault can see
import type { Scenario, Setting } from '../format/document.js';
import { LIMITS } from '../format/limits.js';
import { Problems, refuse, type Problem } from '../format/problems.js';
import { check, type Checked } from '../language/check/scenario.js';
import { referentsOf } from '../language/check/metrics.js';
import { membersOf, type CohortPlan, type PlannedMetric } from '../language/cohort.js';
import { unrecorded } from '../language/inputs.js';
import type { Program } from '../language/program.js';
import { withDecisions } from './best-play.js';
import type { CompiledScenario, Cohort, LoweredFor, Purpose } from './compiled-scenario.js';
import { ENUMERATING, exactStrategy } from './exact/strategy.js';
import { entriesAmong, influenceFinder } from './influence.js';
import { orderFirstValues } from './lower/start.js';
import { lower } from './lower/cohort.js';
import { legendOf } from './lower/legend.js';
import { Lowering } from './lower/lowering.js';
import type { Model } from './model.js';
import { narrowRanges } from './optimise/range-analysis.js';
import { describeParams } from './params.js';
import { removeDeadCode } from './optimise/dead-code.js';
import { scheduleOf, type Schedule } from './lower/schedule.js';
import { Sites } from './lower/sites.js';
import { INFLUENCE, SAMPLING, STORY, type Strategy } from './lower/strategy.js';
import { compact } from './optimise/compact.js';
import { nestEarlyReturns } from './optimise/early-returns.js';
import { remembered } from './remembered.js';
import { refuseSameStart } from './same-start.js';
import { withTactics } from './tactics/lowering.js';
import { decidableIn, tacticsPlanOf } from './tactics/plan.js';
import { verified } from './verify.js';
import { eachStatement } from './walk.js';

/** In steps. Marking a larger model with its params would take seconds, and would most likely pass the limit on size. */
const LARGEST_MARKED = 60_000;

export function optimise(model: Model, draws: boolean): Model {
  const prune = (whole: Model): Model =>
    removeDeadCode(whole, { cells: whole.readings, draws, faults: true });
  return [narrowRanges, nestEarlyReturns, prune, compact].reduce(
    (current, pass) => verified(pass(current), pass.name, !draws),
    verified(model, 'lowering', !draws),
  );
}

function refuseFormulaWrites({ start, tick }: Model, writes: Set<number>, sites: Sites): void {
  eachStatement([...start, ...tick], (statement) => {
    if (statement.op !== 'fault' || !writes.has(statement.site)) return;
    const { message, span } = sites.list[statement.site];
    refuse(message, span, 'Give the cohort a plain value for it, or leave the change out.');
  });
}

/** Some errors show only once the rules are inlined. If copies for each character are too large, it does without them. */
function lowerPlainly(
  plan: CohortPlan,
  write: (lowering: Lowering) => Model,
  sites: Sites,
  strategy = SAMPLING,
): [Lowering, Model] {
  const lowering = new Lowering(plan, strategy, sites);
  try {
    return [lowering, write(lowering)];
  } catch (error) {
    if (!strategy.copies || lowering.roster.isSolo || lowering.writer.size <= LIMITS.modelSize) throw error;
    return lowerPlainly(plan, write, sites, { ...strategy, copies: undefined });
  }
}

const schedules = new WeakMap<Program['regime'], Schedule>();

function scheduleFor({ regime }: Program): Schedule {
  return schedules.get(regime) ?? schedules.set(regime, scheduleOf(regime)).get(regime)!;
}

/** Nothing is lowered until it is asked for. */
function cohortOf(plan: CohortPlan, sites: Sites): Cohort {
  const firstValues = remembered(() => orderFirstValues(new Lowering(plan, SAMPLING, sites)));
  const write = (lowering: Lowering): Model => lower(lowering, scheduleFor(plan.program), firstValues());
  const optimised = remembered((plain: Model) => optimise(plain, true));
  const first = remembered(() => {
    // So that its errors come first.
    firstValues();
    const [lowering, plain] = lowerPlainly(plan, write, sites);
    const { calledByParty, credited, valuesRead, formulaWrites, writer, strategy } = lowering;
    if (formulaWrites.size > 0) refuseFormulaWrites(optimised(plain), formulaWrites, sites);
    let statements = 0;
    eachStatement(plain.tick, () => statements++);
    const extent = { ticks: plain.points.at(-1)!, statements, hasFoes: plan.foes.length > 0 };
    return { plain, extent, calledByParty, credited, valuesRead, size: writer.size, copies: strategy.copies };
  });
  const begin = (strategy: Strategy): Lowering =>
    new Lowering(plan, first().copies ? strategy : { ...strategy, copies: undefined }, sites);
  const forExact = (): Model => write(begin(exactStrategy()));
  const sources = (): string[] => [...first().credited, ...entriesAmong(plan, first().valuesRead)];
  const lowered = (purpose: LoweredFor): Model | undefined => {
    if (purpose !== 'influence') return purpose === 'sample' ? first().plain : forExact();
    // Code that the params switch off is lowered too. It may be too large, or not allowed where it stands.
    return first().size > LARGEST_MARKED ? undefined : new Problems().attempt(() => write(begin(INFLUENCE)));
  };
  const model = remembered((purpose: Purpose): Model => {
    if (purpose === 'sample') return optimised(first().plain);
    if (purpose === 'exact') return optimise(forExact(), false);
    if (purpose === 'plain') return first().plain;
    const notesEveryCall = purpose !== 'story';
    const noting = begin({
      ...(purpose === 'exact ledger' ? ENUMERATING : STORY),
      takesNotes: true,
      notesEveryCall,
    });
    return { ...write(noting), legend: legendOf(noting) };
  });

  const { name, about, each, isParty } = plan;
  const members = plan.members.flatMap((role) => membersOf(role).map((key) => ({ key, about: role.about })));
  return {
    name,
    about,
    each,
    members: isParty ? members : undefined,
    metrics: referentsOf(plan),
    notModelled: [...plan.members, ...plan.foes].flatMap(({ notModelled }) =>
      notModelled?.parts.length ? notModelled : [],
    ),
    model,
    lowered,
    get extent() {
      return first().extent;
    },
    influences: influenceFinder(plan, () => lowered('influence'), sources),
    sources,
    withDecisions: (decided) => withDecisions(begin, write, decided),
    withTactics: (decided, patterns, rows) =>
      withTactics(begin, write, tacticsPlanOf(plan, decided, patterns), rows),
    decidable: () => decidableIn(plan, first().calledByParty),
  };
}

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
  if (!problems.attempt(() => cohorts.map(({ model }) => model('plain')))) problems.throwIfAny();
  for (const metric of checked.program.metrics) {
    // Foes come in a tick, so a metric that waits for them starts then.
    const isAtStart = ({ metric: { entry }, awaits }: PlannedMetric): boolean =>
      entry.name.text === metric.entry.name.text && !awaits;
    const having = cohorts.filter((_, index) => checked.cohorts[index].metrics.some(isAtStart));
    problems.attempt(() => refuseSameStart(metric, () => having.map(({ model }) => model('plain'))));
  }
  problems.throwIfAny();
  return compiled;
}

/** A checked scenario whose cohorts are lowered only as they are asked for. So any use of one may throw an InputError. */
export function compileLazily(checked: Checked, warnings: Problem[]): CompiledScenario {
  const { program, cohorts, expectations, findRule, checkEveryFoe } = checked;
  const { scenario, assumptions } = program;
  const sites = new Sites();
  const { title, about } = scenario.books[scenario.books.length - 1];
  return {
    scenario,
    title: title ?? scenario.name,
    about,
    cohorts: cohorts.map((plan) => cohortOf(plan, sites)),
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

/** Checks a scenario, with `settings` on top of its own. Throws an InputError with every error found. */
export function compile(
  scenario: Scenario,
  settings: Setting[] = [],
  problems = new Problems(),
): CompiledScenario {
  return lowerAll(compileLazily(checkWhole(scenario, settings, problems), problems.warnings), problems);
}
