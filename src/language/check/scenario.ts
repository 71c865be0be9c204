// From documents to a checked program: the books first, then what only a scenario has.
import { longName, type Book, type Scenario, type Setting } from '../../format/document.js';
import { LIMITS } from '../../format/limits.js';
import { Problems, refuse } from '../../format/problems.js';
import { membersOf, type CheckedScenario, type CohortPlan, type Role } from '../cohort.js';
import { readExpectations } from '../expectations.js';
import { cohortName } from '../keys.js';
import { readName, readTarget } from '../parse/read.js';
import type { Program } from '../program.js';
import { nodesIn } from '../walk.js';
import { alikeAmong, type AlikeCohorts } from './alike.js';
import { checkBooks, type ParamChanges } from './books.js';
import { refuseBadCellsRead, withCellsRead } from './cells.js';
import { checkCohort, foeChecker, requireSoundSize, roleNamesOf, type Cast } from './cohorts.js';
import { expandEach, TOO_MANY_COHORTS, type SingleCohort } from './each.js';
import { checkDays, refuseIdleHooks } from './clock.js';
import { fileCheck, type FileCheck } from './file-check.js';
import { furtherCode } from './further-code.js';
import { firstAndMore, refuseIdle, refuseUnreadValues, warnOfSpare } from './idle.js';
import { expandMetrics, MEASURE_LESS, TOO_MUCH_MEASURED } from './metric-families.js';
import { checkMetric, referentsOf } from './metrics.js';
import { planMetrics } from './metric-owners.js';
import { Names } from './names.js';
import { changesFor, paramsOfCohorts, refuseUnreadParams, warnOfUnreached } from './own-params.js';
import { checkPartyPitfalls } from './party-pitfalls.js';
import { RegimeChecker } from './regime.js';
import { Checker, Scope } from './scope.js';
import { SheetChecker } from './sheets.js';
import { refuseStartsPastBounds } from './starts.js';
import { refuseTraps } from './traps.js';
import { checkNewValues, checkTarget } from './values.js';
import { withConditions } from './condition-plan.js';
import { refuseIdleConditionHooks } from './conditions.js';
import { withHands } from './decks.js';
import { declareFoes, warnOfSpareFoes } from './foes.js';
import { concerns, SettableFigures, withFigures } from './figures.js';
import { withSummoner } from './summons.js';

/** The books, the regime and the metrics under one setting of the params, and a way to check cohorts against them. */
interface CheckPass {
  scope: Scope;
  program: Program;
  regime: RegimeChecker;
  sheets: SheetChecker;
  /** The settings of figures, and the scenario with them in its cohorts and foes. */
  figureSettings: Setting[];
  inForce: Scenario;
  foe(name: string): Role;
  cast(cohort: SingleCohort): Cast;
}

function checkProgram(scenario: Scenario, changes: ParamChanges, problems: Problems): CheckPass {
  const checker = new Checker(new Names(scenario.books), problems, roleNamesOf(scenario), scenario.clock);
  declareFoes(checker.names, scenario.foes);
  const figureSettings: Setting[] = [];
  const books = checkBooks(checker, scenario, {
    ...changes,
    setFigure: (setting) => figureSettings.push(setting),
  });
  const scope = new Scope(checker, scenario.books[scenario.books.length - 1]);
  const regime = new RegimeChecker(scope, scenario);
  const metrics = expandMetrics(scope, scenario.metrics);
  const stages = regime.stages(scenario.regime);
  const program = {
    scenario: { ...scenario, metrics },
    ...books,
    days: problems.attempt(() => checkDays(scope, scenario)) ?? 0,
    regime: stages,
    metrics: problems.attemptEach(metrics, (entry) => checkMetric(scope, entry, scenario.clock, stages)),
    shapingParams: checker.shapingParams,
    namedGroups: checker.namedGroups,
  };
  const inForce = withFigures(scope, scenario, figureSettings);
  const sheets = new SheetChecker(scope, books, regime, inForce.foes);
  const foe = foeChecker(scope, sheets);
  return {
    scope,
    program,
    regime,
    sheets,
    figureSettings,
    inForce,
    foe,
    cast: (cohort) => checkCohort(scope, sheets, foe, program, cohort),
  };
}

/** Nothing, if some are not known. */
function listCohorts(scope: Scope, { population }: Scenario): SingleCohort[] | undefined {
  const { problems } = scope.checker;
  const cohorts: SingleCohort[] = [];
  const names = new Set<string>();
  const families = population.map((entry) => {
    const family = problems.attempt(() => expandEach(scope, entry));
    for (const cohort of family ?? []) {
      if (names.has(cohort.name.text))
        problems.error(`Two cohorts are called \`${cohort.name.text}\`.`, entry.name.span);
      names.add(cohort.name.text);
      if (cohorts.push(cohort) > LIMITS.cohorts) refuse(TOO_MANY_COHORTS, entry.name.span);
    }
    return family;
  });
  return families.includes(undefined) ? undefined : cohorts;
}

/** Gives the plan of a cohort, from its cast under the usual params. Every cohort must have been cast. */
function planner(
  usual: CheckPass,
  overrides: Setting[],
  problems: Problems,
): (entry: SingleCohort, first: Cast) => CohortPlan {
  const ofCohorts = paramsOfCohorts(usual.scope.checker);
  const passes = new Map<string, CheckPass>();
  const numbers = new Map<unknown, number>();
  const numberOf = (part: unknown): number => numbers.get(part) ?? numbers.set(part, numbers.size).size - 1;
  // Cohorts with the very same values of their own, and whose characters differ in the same params, can share one.
  const passFor = (changes: ParamChanges): CheckPass => {
    const own = [...(changes.ofCohort ?? [])].map(([{ target, value }, reach]) => [
      numberOf(target),
      numberOf(value.form === 'one' ? value.code : value),
      reach,
    ]);
    const key = JSON.stringify([own, [...changes.differing].sort()]);
    if (!passes.has(key)) passes.set(key, checkProgram(usual.program.scenario, changes, problems));
    return passes.get(key)!;
  };
  return (entry, first) => {
    const changes = problems.errors.length === 0 ? changesFor(first, overrides, ofCohorts) : undefined;
    const pass = changes ? passFor(changes) : usual;
    const own = changes ? pass.cast(entry) : first;
    const cast = withConditions(pass.scope.checker, {
      ...own,
      program: withSummoner(pass.scope.checker, withHands(own.program)),
    });
    if (problems.errors.length === 0) requireSoundSize(cast);
    const plan = {
      ...cast,
      ownParams: changes?.settled ?? [],
      setFigures: [],
      metrics: planMetrics(cast),
      checkCode: furtherCode(pass.scope),
    };
    checkPartyPitfalls(plan, problems);
    refuseBadCellsRead(pass.scope.checker, plan, problems);
    return plan;
  };
}

function castAll(
  usual: CheckPass,
  entries: SingleCohort[],
  problems: Problems,
  ofFile: FileCheck,
): { entry: SingleCohort; cast: Cast }[] {
  const all = problems.attemptEach(entries, (entry) => ({ entry, cast: usual.cast(entry) }));
  const casts = all.map(({ cast }) => cast);
  warnOfUnreached(casts, problems);
  if (problems.errors.length === 0) ofFile((found) => refuseUnreadParams(casts, found));
  return all;
}

function checkCasting({ program: { scenario }, regime }: CheckPass, problems: Problems): void {
  const sheets = [
    ...scenario.population.flatMap((cohort) => [cohort, ...(cohort.members ?? [])]),
    ...scenario.foes,
  ];
  // A foe whom nobody meets is not checked.
  for (const { casting } of scenario.foes) if (casting) regime.unused.delete(casting.text.normalize());
  if (!sheets.some(({ casting }) => casting && casting.text !== 'none')) {
    for (const { text, span } of regime.phaseCastings) {
      const message =
        "This reaches no cohort: a phase's `casting` only replaces the pattern of a cohort that has one.";
      problems.error(message, span, `Add \`casting: ${text}\` to a cohort.`);
    }
  }
  const unused = [...regime.unused.values()];
  if (unused.length === 0) return;
  const report = unused.length === scenario.casting.length ? 'error' : 'warn';
  const [{ text, span }] = unused;
  problems[report](
    `No cohort casts by ${firstAndMore(unused)}.`,
    span,
    `Add \`casting: ${text}\` to a cohort.`,
  );
}

/** A member is a cohort in results, so their name must be free. */
function refuseTakenNames(cohorts: CohortPlan[]): void {
  const names = new Set(cohorts.map(({ name }) => name));
  for (const { name: party, members } of cohorts.filter(({ isParty }) => isParty)) {
    for (const role of members) {
      for (const name of membersOf(role).map((member) => cohortName({ cohort: party, member }))) {
        if (names.has(name)) refuse(`Two cohorts are called \`${name}\`.`, role.span);
        names.add(name);
      }
    }
  }
}

/** Cohorts and members multiply what is measured. */
function refuseTooManyFigures({ population }: Scenario, figures: number): void {
  if (figures > LIMITS.measured) refuse(TOO_MUCH_MEASURED, population[0].name.span, MEASURE_LESS);
}

function checkVariant(scope: Scope, figures: SettableFigures, setting: Setting): void {
  if (figures.checkSetting(setting)) return;
  const { per, type } = scope.names.require(scope.book, readTarget(setting.target).name, 'param').get();
  checkNewValues(scope, setting.value, checkTarget(scope, setting.target, per).per, type);
}

/** A declaration that only hides a book's was surely meant to change it. */
function refuseIdleShadows({ names, problems }: Checker, own: Book): void {
  for (const { is, short, span, used } of names.declaredIn(own)) {
    const hidden = names.inUsedBooks(own, short).find((other) => other.is !== 'fate');
    if (used || !hidden || is === 'fate' || is === 'condition') continue;
    const long = longName(hidden.book, short);
    const place =
      hidden.is === 'param' ? '`set`' : hidden.is === 'rule' ? '`replace`' : 'a cohort, under `population`';
    const message = `This ${is} is never used, and it does not change \`${long}\`.`;
    problems.error(message, span, `To change \`${long}\`, put it in ${place}.`);
  }
}

export interface Checked extends CheckedScenario {
  figures: SettableFigures;
  alike(): AlikeCohorts[];
}

/** Throws an InputError with every error found; warnings are left in `problems`. */
export function check(scenario: Scenario, overrides: Setting[], problems: Problems): Checked {
  const usual = checkProgram(scenario, { overrides, differing: new Set() }, problems);
  const { scope, program } = usual;
  const { checker, book } = scope;
  const entries = listCohorts(scope, usual.inForce);
  // Before the cohorts are checked, which takes long where there are many.
  refuseTooManyFigures(scenario, (entries?.length ?? 0) * program.metrics.length);
  const ofFile = fileCheck(overrides, problems, () => check(scenario, [], new Problems()));
  // All are cast first: any can show that a param shapes the program.
  const casts = castAll(usual, entries ?? [], problems, ofFile);
  const planOf = planner(usual, overrides, problems);
  const cohorts = problems.attemptEach(casts, ({ entry, cast }) => planOf(entry, cast));
  problems.attempt(() => refuseTakenNames(cohorts));
  problems.attempt(() => refuseTooManyFigures(scenario, cohorts.flatMap(referentsOf).length));
  if (entries) checkCasting(usual, problems);
  const asWritten = { scenario, sheets: new SheetChecker(scope, program, usual.regime, scenario.foes) };
  const figures = new SettableFigures(scope, asWritten, { scenario: usual.inForce, sheets: usual.sheets });
  if (problems.errors.length === 0) figures.noteSet(usual.figureSettings);
  for (const plan of cohorts)
    plan.setFigures = figures.set.filter((figure) => concerns(figure, plan)).map(({ name }) => name);

  const referents = cohorts.map((cohort) => ({
    ...cohort,
    metrics: referentsOf(cohort),
    vacant: cohort.members.filter(({ count }) => count === 0).map(({ name }) => name!),
  }));
  const areKnown =
    cohorts.length === entries?.length && program.metrics.length === program.scenario.metrics.length;
  const expectations = problems.attemptEach(areKnown ? scenario.expect : [], (line) =>
    readExpectations(line, referents),
  );
  const paramScope = new Scope(checker, book, { inParam: true });
  for (const setting of scenario.variants.flatMap(({ settings }) => settings)) {
    problems.attempt(() => checkVariant(paramScope, figures, setting));
  }
  // Code with errors may be where they are used.
  if (problems.errors.length === 0) refuseIdleShadows(checker, book);
  if (problems.errors.length === 0) refuseIdleConditionHooks(checker, scenario);
  problems.throwIfAny();
  const tables = checker.names.visibleKinds(book).map(({ kind }) => kind.table?.());
  const nodes = nodesIn([program, cohorts, tables, program.states.map((state) => state.bounds())]);
  refuseTraps(problems, program, nodes);
  for (const cohort of cohorts) refuseStartsPastBounds(cohort, problems);
  // A file with nothing to run or measure may be a rulebook.
  if (!scenario.booksOnly && scenario.regime.length + scenario.metrics.length > 0) {
    refuseIdleHooks(checker, program, cohorts);
    refuseIdle(checker, program, cohorts, nodes);
    ofFile((found) => refuseUnreadValues(checker, program, cohorts, found));
    warnOfSpare(checker, program);
    warnOfSpareFoes(scenario, program, usual.sheets.usedFoes, problems);
  }
  problems.throwIfAny();
  program.scenario.spreadsheets = withCellsRead(scope, program, cohorts, usual.sheets.usedFoes);
  return {
    program,
    cohorts,
    figures,
    alike: () =>
      alikeAmong(entries!, (entry, index) => ({
        ...planOf(entry, usual.cast(entry)),
        setFigures: cohorts[index].setFigures,
      })),
    expectations: expectations.flat(),
    checkEveryFoe() {
      for (const { name } of scenario.foes) usual.foe(name.text.normalize());
      problems.throwIfAny();
    },
    findRule: (name) => scope.names.require(book, readName(name), 'rule').get(),
  };
}
