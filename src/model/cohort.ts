// One cohort's models, each made when it is first asked for.
import { LIMITS } from '../format/limits.js';
import { Problems, refuse } from '../format/problems.js';
import { referentsOf } from '../language/check/metrics.js';
import { membersOf, type CohortPlan } from '../language/cohort.js';
import type { Program } from '../language/program.js';
import { withDecisions } from './best-play.js';
import type { Cohort, LoweredFor, Purpose } from './compiled-scenario.js';
import { ENUMERATING, exactStrategy } from './exact/strategy.js';
import { entriesAmong, influenceFinder } from './influence.js';
import { lower } from './lower/cohort.js';
import { legendOf } from './lower/legend.js';
import { Lowering } from './lower/lowering.js';
import { scheduleOf, type Schedule } from './lower/schedule.js';
import type { Sites } from './lower/sites.js';
import { orderFirstValues } from './lower/start.js';
import { INFLUENCE, SAMPLING, STORY, type Strategy } from './lower/strategy.js';
import type { Model } from './model.js';
import { optimise } from './optimise/optimise.js';
import { remembered } from './remembered.js';
import { withTactics } from './tactics/lowering.js';
import { decidableIn, tacticsPlanOf } from './tactics/plan.js';
import { eachStatement } from './walk.js';

/** In steps. Marking a larger model with its params would take seconds, and would most likely pass the limit on size. */
const LARGEST_MARKED = 60_000;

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

export function scheduleFor({ regime }: Program): Schedule {
  return schedules.get(regime) ?? schedules.set(regime, scheduleOf(regime)).get(regime)!;
}

/** With `isLean`, it keeps only its optimised model, which is a fraction of the size, and lowers again if the plain one is asked for. */
export function cohortOf(plan: CohortPlan, sites: Sites, isLean = false): Cohort {
  const firstValues = remembered(() => orderFirstValues(new Lowering(plan, SAMPLING, sites)));
  const write = (lowering: Lowering): Model => lower(lowering, scheduleFor(plan.program), firstValues());
  const first = remembered(() => {
    // So that its errors come first.
    firstValues();
    const [lowering, plain] = lowerPlainly(plan, write, sites);
    const { calledByParty, credited, valuesRead, formulaWrites, writer, strategy } = lowering;
    const optimised = isLean || formulaWrites.size > 0 ? optimise(plain, true) : undefined;
    if (formulaWrites.size > 0) refuseFormulaWrites(optimised!, formulaWrites, sites);
    let statements = 0;
    eachStatement(plain.tick, () => statements++);
    const extent = { ticks: plain.points.at(-1)!, statements, hasFoes: plan.foes.length > 0 };
    const models = { plain: isLean ? undefined : plain, optimised };
    return {
      ...models,
      extent,
      calledByParty,
      credited,
      valuesRead,
      size: writer.size,
      copies: strategy.copies,
    };
  });
  const begin = (strategy: Strategy): Lowering =>
    new Lowering(plan, first().copies ? strategy : { ...strategy, copies: undefined }, sites);
  const plain = (): Model => first().plain ?? write(begin(SAMPLING));
  const forExact = (): Model => write(begin(exactStrategy()));
  const sources = (): string[] => [...first().credited, ...entriesAmong(plan, first().valuesRead)];
  const lowered = (purpose: LoweredFor): Model | undefined => {
    if (purpose !== 'influence') return purpose === 'sample' ? plain() : forExact();
    // Code that the params switch off is lowered too. It may be too large, or not allowed where it stands.
    return first().size > LARGEST_MARKED ? undefined : new Problems().attempt(() => write(begin(INFLUENCE)));
  };
  const kept = remembered((purpose: Purpose): Model => {
    if (purpose === 'sample') return first().optimised ?? optimise(plain(), true);
    if (purpose === 'exact') return optimise(forExact(), false);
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
    model: (purpose) => (purpose === 'plain' ? plain() : kept(purpose)),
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
