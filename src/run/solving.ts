import type { Budget, Solution, TooLarge } from '../engines/exact/solution.js';
import { inFigures } from '../format/limits.js';
import { InputError, Problems } from '../format/problems.js';
import type { Cohort, CompiledScenario } from '../model/compiled-scenario.js';
import type { Model } from '../model/model.js';
import type { CohortRun } from '../stats/run-outcome.js';
import { refusePossibleFault } from './faults.js';
import type { Scheduler } from './scheduler.js';

/** About as much work as can be done in the time that a thread takes to start. */
const TRIAL_WORK = 1_000_000;

/** Only fights of many characters with many rules have more statements, and none of those can be solved. */
const MOST_STATEMENTS = 10_000;

/** To write and optimise one statement of an exact model takes about as long as this much work on it. */
const WORK_TO_WRITE = 200;

/**
 * Whether `auto` should try to solve it with so much work. A fight's model is not written if that alone would take longer.
 * The exact model may be past the limit on size, where the sampled one is not.
 */
export function isWorthSolving(cohort: Cohort, work = Infinity): boolean {
  const { statements, hasFoes } = cohort.extent;
  const most = Math.min(MOST_STATEMENTS, hasFoes ? work / WORK_TO_WRITE : Infinity);
  return statements <= most && !!new Problems().attempt(() => cohort.model('exact'));
}

/** The solution does not depend on where it was found. */
export async function solveModel(
  scheduler: Scheduler,
  model: Model,
  budget: Budget,
  signal?: AbortSignal,
): Promise<Solution> {
  if (scheduler.worksAlone && (signal || scheduler.threads > 1)) {
    const work = Math.min(budget.work, TRIAL_WORK);
    const trial = await scheduler.performHere(
      { task: 'solve', input: { model, budget: { ...budget, work } } },
      signal,
    );
    // With more work to spare, an endless loop would be followed further, or a likelier fault found.
    if (work === budget.work || (trial.outcome === 'solved' && !trial.findings.remainder)) return trial;
  }
  return scheduler.perform({ task: 'solve', input: { model, budget } }, signal);
}

/** Refuses a solution that is a fault, or too large. */
export function solvedRun(
  compiled: CompiledScenario,
  cohort: string,
  model: Model,
  solution: Solution,
): CohortRun {
  if (solution.outcome === 'fault') refusePossibleFault(compiled, cohort, solution.site, solution.chance);
  if (solution.outcome === 'too large')
    refuseTooLarge(cohort, explainTooLarge(solution, model, compiled.scenario.clock));
  return { model, outcome: solution.findings };
}

/** Sampling would answer. */
export class TooLargeError extends InputError {}

/** With fewer values than this, a state is one of many that multiply, and bounding it would gain little. */
const MANY_VALUES = 20;

/** What would make it smaller. */
function fixFor({ grew: [worst] }: TooLarge, isParty: boolean): string {
  if (!worst) return 'shorten the regime, or roll fewer dice at once';
  // A deck's counts are state that no file can bound.
  if (worst.tag?.is === 'deck')
    return 'give cards that play alike one name, or let `draw` stand alone and read the hand with `drawn`';
  if (worst.role === 'local') return 'roll fewer or smaller dice there, or keep less of how they fell';
  if (worst.role === 'metric') return 'leave out that metric';
  if (worst.role === 'regime') return 'give the phases fixed and shorter lengths';
  if (worst.values >= MANY_VALUES)
    return 'give that state a `min` and `max` that lie closer, or roll smaller dice for it';
  return isParty
    ? 'try fewer members and foes, with fixed starting values and no metric over them all'
    : 'switch off the rules that the question does not need';
}

/** The two halves of a message about a solution that was given up: what grew, and a fix. */
export function explainTooLarge(
  solution: TooLarge,
  model: Model,
  clock: string,
): [cause: string, fix: string] {
  const { tick, states, grew } = solution;
  const causes = grew.map(({ name, values }) => `\`${name}\` (${inFigures(values)} values)`).join(', ');
  const cause =
    `by ${clock} ${inFigures(tick)} a ${model.party ? 'party' : 'character'} can be in ${inFigures(states)} different situations.` +
    (causes && ` What varies most is ${causes}.`);
  return [cause, fixFor(solution, !!model.party)];
}

function refuseTooLarge(cohort: string, [cause, fix]: [string, string]): never {
  const message = `\`${cohort}\` is too large to solve exactly: ${cause}`;
  throw new TooLargeError([{ severity: 'error', message, hint: { kind: 'sample', otherwise: fix } }]);
}
