// The exact answer of best play, and how to tell it.
import type { Aim, BestPlayed } from '../../engines/best-play/problem.js';
import { BUDGETS } from '../../engines/exact/solution.js';
import { InputError, refuse } from '../../format/problems.js';
import { LEAST, MOST } from '../../language/arithmetic.js';
import { groupBy } from '../../language/collections.js';
import type { Reference } from '../../language/expectations.js';
import { localName, memberName } from '../../language/keys.js';
import type { DecisionModel, PolicyPlan } from '../../model/best-play.js';
import type { CompiledScenario } from '../../model/compiled-scenario.js';
import { optimise } from '../../model/optimise/optimise.js';
import type { Model } from '../../model/model.js';
import { planIndex } from '../../model/plans.js';
import { MOST_TESTS } from '../../model/tactics/lists.js';
import type { SimulationOptions } from '../../run/options.js';
import type { Scheduler } from '../../run/scheduler.js';
import { explainTooLarge } from '../../run/solving.js';
import { formatShare } from '../../stats/figures.js';
import { figureName, termName } from '../../stats/statistics.js';
import { usualMeasures, measureOf } from '../measures.js';
import type { RunFigure } from '../results.js';
import type { Runner } from '../runner.js';
import { placeFor } from './bodies.js';
import { refuseUncounted } from './question.js';
import type { BestPlayCohort, LossResult, PastedBody, PolicyResult } from './result.js';
import { PolicyWording } from './wording.js';

const MOST_LOSSES = 10;
/** A fight of so many members can hardly ever be solved, so it gets only a short try. */
const LARGE_PARTY = 3;

export const nameInCohort = (figure: Reference): string => localName({ ...figure, name: figureName(figure) });

function aimIn(model: Model, aim: Reference, sign: number): Aim {
  const metric = planIndex(model, aim);
  return metric < 0
    ? { fate: model.fates.indexOf(aim.metric), sign }
    : { metric, isReached: aim.statistic === 'reached', sign };
}

/** Undefined if the game is too large, unless the method asked for is `exact`. */
export async function solveExactly(
  compiled: CompiledScenario,
  { model, policies, secret }: DecisionModel,
  aim: Reference,
  sign: number,
  scheduler: Scheduler,
  { method, signal }: SimulationOptions,
): Promise<BestPlayed | undefined> {
  const readable = [...new Set(policies.flatMap(({ readables }) => [...readables.keys()]))];
  const problem = { model, aim: aimIn(model, aim, sign), readable, secret };
  const isLongShot =
    method !== 'exact' &&
    (model.party?.members.length ?? 0) >= LARGE_PARTY &&
    compiled.scenario.foes.length > 0;
  const input = { problem, budget: isLongShot ? BUDGETS.auto : BUDGETS.exact };
  const solution = await scheduler.perform({ task: 'bestPlay', input }, signal);
  switch (solution.outcome) {
    case 'solved':
      return solution;
    case 'uncounted':
      return refuseUncounted(aim, `under best play ${formatShare(solution.chance)} do not`);
    case 'endless':
      return refuse(
        `The best play for \`${termName(aim)}\` can go on for ever.`,
        undefined,
        'Give each phase that has only `until` a `for` too, and write `repeat` with a count in place of a `while` that the player can stay in.',
      );
    default: {
      if (method !== 'exact') return undefined;
      const [cause, smaller] = explainTooLarge(solution, model, compiled.scenario.clock);
      const isClock = solution.grew[0]?.role === 'regime';
      const otherwise = isClock
        ? 'shorten the regime, or give a phase that ends by itself only `until`, so that its ticks need no counting'
        : smaller;
      return refuse(`\`${aim.cohort}\` is too large to find the best play for: ${cause}`, undefined, {
        kind: 'sample',
        otherwise,
      });
    }
  }
}

/** Whether a policy has more rows or conditions than a priority list may. */
export function isLong({ policies }: BestPlayed, most: number): boolean {
  const conditions = (ranges: number[][]): number =>
    ranges.filter(([low, high]) => low > LEAST || high < MOST).length;
  return policies.some(
    (policy) =>
      policy &&
      (policy.rows.length > most + 1 || policy.rows.some(({ ranges }) => conditions(ranges) > MOST_TESTS)),
  );
}

function whose({ decided, member }: PolicyPlan): Pick<PolicyResult, 'rule' | 'member' | 'entry'> {
  return { rule: decided.rule.name, ...(member && { member: memberName(member), entry: member.entry }) };
}

/** One body for each rule and entry of `members`: those of a counted entry share theirs. */
function bodiesOf(
  game: DecisionModel,
  { policies, model }: BestPlayed,
  compiled: CompiledScenario,
  cohort: string,
): PastedBody[] {
  const found = game.policies.flatMap((plan, index) => {
    const policy = policies[index];
    return policy ? { plan, policy, wording: new PolicyWording(plan, policy, model) } : [];
  });
  return groupBy(found, ({ plan }) => JSON.stringify([plan.decided.rule.name, plan.member?.entry])).map(
    (kin) => {
      const lines = kin.flatMap(({ plan, policy, wording }, at) =>
        wording.body(policy, at < kin.length - 1 ? [`place == ${plan.member!.number}`] : []),
      );
      const { decided, member } = kin[0].plan;
      return { ...placeFor(compiled, cohort, decided.rule, member?.entry), body: lines.join('\n') };
    },
  );
}

function lossesOf(game: DecisionModel, { losses, model }: BestPlayed): LossResult[] {
  return losses.slice(0, MOST_LOSSES).map((found) => {
    const plan = game.policies[found.policy];
    const wording = new PolicyWording(plan, found, model);
    const [asWritten, best] = [found.written, found.choice].map((choice) => wording.choice(choice));
    return {
      ...whose(plan),
      when: wording.situation(found.values),
      asWritten,
      best,
      visits: found.visits,
      loss: found.loss,
    };
  });
}

/** What the best policy uses that its rule cannot read, or that a real player would not know. */
export function secretsOf(game: DecisionModel, { policies, model }: BestPlayed): string[] {
  const names = game.policies.flatMap((plan, index) => {
    const policy = policies[index];
    if (!policy) return [];
    return new PolicyWording(plan, policy, model).columns.flatMap(({ name, isReadable }, column) => {
      const feature = policy.features[column];
      return !isReadable || (feature.is === 'cell' && game.secret.includes(feature.cell)) ? name : [];
    });
  });
  return [...new Set(names)];
}

export function exactPolicies(game: DecisionModel, { policies, model }: BestPlayed): PolicyResult[] {
  return game.policies.flatMap((plan, index) => {
    const policy = policies[index];
    if (!policy) return [];
    const wording = new PolicyWording(plan, policy, model);
    const dependsOn = wording.columns.map(({ name }) => name);
    return { ...whose(plan), dependsOn, rows: wording.rows(policy), map: wording.map(policy) };
  });
}

/** The best policy is an ordinary model, so the other engines measure it as they do the rules as written. */
async function everyMetric(
  runner: Runner,
  compiled: CompiledScenario,
  name: string,
  played: Model,
): Promise<BestPlayCohort['metrics']> {
  const references = usualMeasures(compiled).filter(({ cohort }) => cohort === name);
  const measure = async (scenario: CompiledScenario): Promise<RunFigure[]> =>
    (await runner.measure(scenario, references)).map(({ outcome }) => outcome);
  runner.plan(2);
  const asWritten = await measure(compiled);
  const model = optimise(played, false);
  const cohorts = compiled.cohorts.map((cohort) =>
    cohort.name === name ? { ...cohort, model: () => model } : cohort,
  );
  const best = await measure({ ...compiled, cohorts }).catch((error) => {
    if (!(error instanceof InputError) || !error.problems[0].span) throw error;
    const [{ message, span }] = error.problems;
    return refuse(
      message,
      span,
      'The best play runs into this, though the rules as written do not. Make the rules safe for every choice.',
    );
  });
  return Object.fromEntries(
    references.map((reference, index) => {
      const { isShare, labels } = measureOf(reference, compiled);
      return [
        nameInCohort(reference),
        { isShare, ...(labels && { labels }), asWritten: asWritten[index], best: best[index] },
      ];
    }),
  );
}

/** For a policy that a player can follow. */
export async function describeExact(
  runner: Runner,
  compiled: CompiledScenario,
  game: DecisionModel,
  aim: Reference,
  solved: BestPlayed,
): Promise<Omit<BestPlayCohort, 'metric' | 'isShare'>> {
  for (const index of solved.beyondChoices) {
    const { name } = game.policies[index].decided.rule;
    runner.warnings.add(
      `As written, \`${name}\` can give a value that the player may not pick, so best play can be the worse.`,
    );
  }
  const metrics = await everyMetric(runner, compiled, aim.cohort, solved.model);
  // The rest may have been sampled, but the aim is known.
  const own = metrics[nameInCohort(aim)];
  const exactly = (estimate: number, { ended }: RunFigure): RunFigure => ({
    estimate,
    interval: [estimate, estimate],
    ended,
  });
  if (own.best.characters) own.best = exactly(solved.best, own.best);
  if (own.asWritten.characters && solved.asWritten !== undefined)
    own.asWritten = exactly(solved.asWritten, own.asWritten);
  const { best, situations, remainder } = solved;
  const { estimate, interval } = own.asWritten;
  return {
    method: 'exact',
    best,
    interval: [best, best],
    asWritten: estimate,
    gain: {
      estimate: estimate === null ? null : best - estimate,
      interval: interval && [best - interval[1], best - interval[0]],
    },
    metrics,
    lists: [],
    policies: exactPolicies(game, solved),
    losses: lossesOf(game, solved),
    bodies: bodiesOf(game, solved, compiled, aim.cohort),
    situations,
    remainder,
  };
}
