// The exact engine. docs/exact.md works an example through it; from the outside in:
//
//   independent-members  a party cut into its members, where they can be
//   subproblems          slices of the model, for metrics and faults that can be solved apart
//   chain                the chance of every state, from tick to tick
//   stage-graph          the tick cut into stages, around the clocks
//   stage                one stage's sparse matrix
//   memoised-block       the outcomes of some statements, by the cells that they read
//   merge-points         how those are enumerated: run, branch at each draw, merge
//   loop-matrix          the later rounds of a long loop, as a sparse matrix
import { OVER, type MetricPlan, type Model, type Statement } from '../../model/model.js';
import type { CohortOutcome, MetricOutcome } from '../outcome.js';
import { Chain, type ChainAnswer } from './chain.js';
import { joinMembers, loosenParty, type LoosenedParty } from './independent-members.js';
import { Machine, NEGLIGIBLE } from './machine.js';
import { Exhausted, WorkBudget } from './work-budget.js';
import { freshCells, sliceFor, subproblemsOf, type Subproblem } from './subproblems.js';
import { BUDGETS, type Budget, type Faulted, type Solution, type TooLarge } from './solution.js';
import { number } from '../../model/builders.js';
import { rewrite } from '../../model/walk.js';

/** Where it is cheap, loops are followed this much further, so that the rarest outcomes have all their digits too. */
const DEEP = { cutoff: 1e-40, shareOfWork: 0.1 };
const CULPRITS = 3;

function answer(model: Model, subproblem: Subproblem, budget: WorkBudget, spare: WorkBudget): ChainAnswer {
  const slice = sliceFor(model, subproblem, budget);
  const followed = (cutoff: number, on: WorkBudget): ChainAnswer => {
    on.release();
    return new Chain(new Machine(slice.model, slice.watched, on, cutoff), subproblem.settled).run();
  };
  const before = budget.work;
  const first = followed(NEGLIGIBLE, budget);
  if (!first.outcome.remainder || first.faults.size > 0 || before - budget.work > spare.work) return first;
  budget.release();
  try {
    return followed(DEEP.cutoff, spare);
  } catch (error) {
    if (error instanceof Exhausted) return first;
    throw error;
  } finally {
    spare.release();
  }
}

export function tooLarge(model: Model, { tick, suspects }: WorkBudget): TooLarge {
  const [{ cells }, fresh] = [model, freshCells(model)];
  const ranked = [...suspects].sort((a, b) => b.count - a.count);
  const states = ranked[0]?.count ?? 1;
  // Nobody asked for a party's built-in figures, so nobody can leave them out.
  const builtIn = model.metrics.filter((plan) => plan.builtIn).map((plan) => model.readings[plan.value]);
  const varied = ranked
    .slice(0, CULPRITS)
    .filter(({ count }) => 2 * count >= states)
    .flatMap((suspect) => suspect.variety())
    .filter(({ cell, values }) => cell < cells.length && values > 1 && cell > OVER && !fresh.includes(cell))
    .filter(({ cell }) => !builtIn.includes(cell))
    .sort((a, b) => b.values - a.values);
  // A local is named only when there is nothing that the designer named.
  const lasting = varied.filter(({ cell }) => cells[cell].role !== 'local');
  const grew = (lasting.length > 0 ? lasting : varied).map(({ cell, values }) => ({
    name: cells[cell].name,
    role: cells[cell].role,
    tag: cells[cell].tag,
    values,
  }));
  const distinct = grew.filter(({ name }, index) => grew.findIndex((other) => other.name === name) === index);
  return { outcome: 'too large', tick, states, grew: distinct.slice(0, CULPRITS) };
}

function likeliest(faults: Map<number, number>): Faulted {
  const [[site, chance]] = [...faults].sort(([, a], [, b]) => b - a);
  return { outcome: 'fault', site, chance: Math.min(1, chance) };
}

/** A fault at the site `decisive` is reported before any other. */
function solveWhole(model: Model, budget: WorkBudget, spare: WorkBudget, decisive = -1): Solution {
  const found = new Map<MetricPlan, MetricOutcome>();
  const faults: Map<number, number>[] = [];
  let whole!: CohortOutcome;
  let remainder = 0;
  try {
    for (const subproblem of subproblemsOf(model, budget)) {
      if (faults.length > 0 && subproblem.sites.length === 0) break;
      const { outcome, faults: met } = answer(model, subproblem, budget, spare);
      if (met.has(decisive)) return { outcome: 'fault', site: decisive, chance: met.get(decisive)! };
      if (met.size > 0) faults.push(met);
      if (subproblem.isWhole) whole = outcome;
      subproblem.metrics.forEach((plan, index) => found.set(plan, outcome.metrics[index]));
      remainder = Math.max(remainder, outcome.remainder ?? 0);
    }
    if (faults.length > 1) {
      // One fault may come before another, and so make it less likely.
      const sites = faults.flatMap((met) => [...met.keys()]);
      return likeliest(answer(model, { metrics: [], sites }, budget, spare).faults);
    }
  } catch (error) {
    if (!(error instanceof Exhausted)) throw error;
    if (faults.length === 0) return tooLarge(model, budget);
  }
  if (faults.length > 0) return likeliest(faults[0]);
  const metrics = model.metrics.map((plan) => found.get(plan)!);
  return { outcome: 'solved', findings: { ...whole, metrics, ...(remainder > 0 && { remainder }) } };
}

function solveByMember(
  model: Model,
  { model: loose, sites, joint }: LoosenedParty,
  budget: WorkBudget,
  spare: WorkBudget,
): Solution {
  const found = new Map<MetricPlan, MetricOutcome>();
  let remainder = 0;
  for (const part of joint.length > 0 ? [loose, { ...model, metrics: joint }] : [loose]) {
    const solution = solveWhole(part, budget, spare);
    if (solution.outcome === 'fault' && part === loose) return { ...solution, site: sites[solution.site] };
    if (solution.outcome !== 'solved') return solution;
    part.metrics.forEach((plan, index) => found.set(plan, solution.findings.metrics[index]));
    remainder = Math.max(remainder, solution.findings.remainder ?? 0);
  }
  const ends = loose.metrics.slice(-model.party!.members.length).map((plan) => found.get(plan)!.final);
  return {
    outcome: 'solved',
    findings: { ...joinMembers(model, found, ends, budget), ...(remainder > 0 && { remainder }) },
  };
}

/** The model with its shortcut turned on or off. */
function guessing(model: Model, isOn: boolean): Model {
  const statement = (each: Statement): Statement =>
    each.op === 'chance' && model.cells[each.cell].tag?.is === 'guess'
      ? { op: 'set', cell: each.cell, value: number(Number(isOn)) }
      : each;
  return { ...model, start: rewrite(model.start, { statement }) };
}

/** Works out the odds of `cohort.model('exact')`. */
export function solve(model: Model, limits: Budget = BUDGETS.exact): Solution {
  const budget = new WorkBudget(limits);
  const spare = new WorkBudget({ ...limits, work: limits.work * DEEP.shareOfWork });
  try {
    const guess = model.cells.map(({ tag }) => tag).find((tag) => tag?.is === 'guess');
    if (guess) {
      const solution = solveWhole(guessing(model, true), budget, spare, guess.site);
      const wasWrong = solution.outcome === 'fault' && solution.site === guess.site;
      return wasWrong ? solveWhole(guessing(model, false), budget, spare) : solution;
    }
    const loosened = loosenParty(model, budget);
    return loosened ? solveByMember(model, loosened, budget, spare) : solveWhole(model, budget, spare);
  } catch (error) {
    if (error instanceof Exhausted) return tooLarge(model, budget);
    throw error;
  }
}
