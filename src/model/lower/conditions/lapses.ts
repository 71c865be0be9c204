// Conditions that end by themselves: a `while` turns false, a count runs out, or a source ends or leaves.
//
// Each change that can bring that about is followed by a review of the conditions that depend on it. Clearing one is
// such a change too, and so is what its hook does. So reviews never nest: one that is asked for inside another is
// put off, and the outer one goes round until nothing more is cleared.
import { CLEARED, type Dependencies, type UsedCondition } from '../../../language/conditions.js';
import type { State } from '../../../language/program.js';
import { arithmetic, compare, logic, not, number, ONE, read, ZERO } from '../../builders.js';
import { FLAG, type ConditionEnding, type Expression } from '../../model.js';
import type { Frame } from '../frame.js';
import type { Lowering } from '../lowering.js';
import { EVERY_EFFECT } from '../restrictions.js';
import type { Actor } from '../roster.js';
import type { Borne } from './borne.js';
import { eachBearer, eachBorne } from './sweeps.js';

const ENDLESS = "Conditions' hooks went on applying and clearing one another.";

/** Whether the character in a slot is about to leave. */
export type Leaving = (slot: Expression) => Expression;

export const countsSource = ({ countings }: UsedCondition): boolean =>
  [...countings].some((code) => code < 0);

const needsSource = (used: UsedCondition): boolean =>
  countsSource(used) || used.dependencies?.source === true;

/** Whether a condition that is held must be cleared when its source goes. */
export function isTiedToSource(borne: Borne): Expression {
  const isCounted = borne.candidates.some(countsSource) ? compare(borne.get('counting'), '<', ZERO) : ZERO;
  return logic(
    'or',
    borne.isAmong(({ dependencies }) => dependencies?.source === true),
    isCounted,
  );
}

function dependingOn({ cohort }: Lowering, test: (dependencies: Dependencies) => boolean): UsedCondition[] {
  return cohort.conditions?.used.filter(({ dependencies }) => dependencies && test(dependencies)) ?? [];
}

/** The ways in which a condition that is held may have lapsed, in the order to test them. */
function lapsesOf(
  lowering: Lowering,
  borne: Borne,
  isLeaving?: Leaving,
): [ConditionEnding, () => Expression][] {
  const { writer, roster, storage, restrictions } = lowering;
  const [{ condition, countings }] = borne.candidates;
  const lapses: [ConditionEnding, () => Expression][] = [];
  // A condition with no `cleared` hook is removed as its count reaches 0, and so is never seen here.
  if (condition.hooks.has(CLEARED) && countings.size > 0) {
    const isTimed = compare(borne.get('counting'), '!=', ZERO);
    lapses.push(['ran out', () => logic('and', isTimed, compare(borne.get('left'), '==', ZERO))]);
  }
  if (borne.candidates.some(needsSource) && !roster.isSolo) {
    const ifTied = (test: () => Expression) => (): Expression =>
      writer.shortCircuit('and', isTiedToSource(borne), test);
    const source = borne.get('source');
    const hasLeft = (): Expression => logic('or', compare(source, '<', ZERO), isLeaving?.(source) ?? ZERO);
    const hasEnded = (): Expression =>
      not(storage.isActive(roster.actorOf(writer.hold(arithmetic('max', source, ZERO)))));
    lapses.push(['source left', ifTied(hasLeft)], ['source ended', ifTied(hasEnded)]);
  }
  const holds = condition.while;
  if (holds) {
    const look = (): Expression => not(borne.key(() => holds, writer.hold(borne.get('source')), ONE));
    lapses.push([
      'no longer holds',
      () => restrictions.forbidding('A `while`', EVERY_EFFECT, holds.span, look),
    ]);
  }
  return lapses;
}

/** Clears the condition if it has lapsed. `onCleared` writes what else to do then. */
function reviewOne(
  lowering: Lowering,
  borne: Borne,
  isLeaving: Leaving | undefined,
  onCleared: () => void,
): void {
  const { writer } = lowering;
  const lapses = lapsesOf(lowering, borne, isLeaving);
  if (lapses.length === 0) return;
  writer.branch(borne.isHeld, () => {
    // 1 + the index of the first that applies, so that the `cleared` hook is inlined only once.
    const from = (index: number): Expression =>
      index === lapses.length
        ? ZERO
        : writer.either(
            lapses[index][1](),
            () => number(index + 1),
            () => from(index + 1),
          );
    const why = writer.hold(from(0), 'why a condition ends');
    writer.branch(compare(why, '>', ZERO), () => {
      onCleared();
      afterConditionChange(lowering, borne);
      borne.remove(
        lapses.map(([ending]) => ending),
        arithmetic('-', why, ONE),
      );
    });
  });
}

/** Writes code whose reviews are put off, and gives the conditions that they were for. */
function puttingOff(lowering: Lowering, write: () => void): Set<UsedCondition> {
  const due = (lowering.reviewsPutOff = new Set<UsedCondition>());
  write();
  lowering.reviewsPutOff = undefined;
  return due;
}

/** Clears those of these conditions that have lapsed: on `only`, if no one else's can have, or else on everyone. */
export function review(lowering: Lowering, wanted: UsedCondition[], only?: Actor, isLeaving?: Leaving): void {
  const { writer, storage, loops, cohort, reviewsPutOff } = lowering;
  if (wanted.length === 0 || writer.hasLeft) return;
  if (reviewsPutOff) return wanted.forEach((used) => reviewsPutOff.add(used));
  const pass = (conditions: UsedCondition[], whose: Actor | undefined, onCleared = (): void => {}): void => {
    const ofBearer = (bearer: Actor): void =>
      eachBorne(lowering, bearer, conditions, (borne) => {
        // An earlier condition's hook may have ended them.
        const isThere = cohort.conditions!.canEndOnClearing ? storage.isActive(bearer) : ONE;
        writer.branch(isThere, () => reviewOne(lowering, borne, isLeaving, onCleared));
      });
    if (whose) writer.branch(storage.isActive(whose), () => ofBearer(whose));
    else eachBearer(lowering, ofBearer);
  };
  const untilSettled = (conditions: UsedCondition[]): void =>
    loops.forever(
      conditions[0].condition.span,
      (label) => {
        const hasCleared = writer.variable('a flag', ZERO, FLAG);
        pass(conditions, undefined, () => writer.set(hasCleared, ONE));
        writer.leaveIf(not(read(hasCleared)), label);
      },
      ENDLESS,
    );
  // One pass will do unless it asks for reviews of its own. Then they join it, and it is written again as a loop.
  const size = writer.size;
  for (let conditions = wanted, isLoop = false; ; isLoop = true) {
    const write = (): void => (isLoop ? untilSettled(conditions) : pass(conditions, only));
    const { statements, value: due } = writer.capture(() => puttingOff(lowering, write));
    const all = cohort.conditions!.used.filter((used) => conditions.includes(used) || due.has(used));
    if (isLoop ? all.length === conditions.length : due.size === 0) return writer.append(statements);
    [conditions, writer.size] = [all, size];
  }
}

/** Writes code that runs `cleared` hooks, and only then the reviews that it asks for. */
export function thenReviewing(lowering: Lowering, write: () => void): void {
  if (lowering.reviewsPutOff) return write();
  const due = puttingOff(lowering, write);
  review(
    lowering,
    lowering.cohort.conditions!.used.filter((used) => due.has(used)),
  );
}

/** Reviews the conditions whose `while` reads something of `owner`'s, or something shared, that has changed. */
function reviewReaders(lowering: Lowering, readers: UsedCondition[], owner: Actor | undefined): void {
  review(lowering, readers, readers.some(({ dependencies }) => dependencies!.others) ? undefined : owner);
}

export function afterConditionChange(lowering: Lowering, { candidates, bearer }: Borne): void {
  reviewReaders(lowering, readersOf(lowering, candidates), bearer);
}

/** The conditions whose `while` reads any of these. */
export function readersOf(lowering: Lowering, changed: UsedCondition[]): UsedCondition[] {
  return dependingOn(lowering, ({ conditions }) =>
    changed.some(({ condition }) => conditions.has(condition)),
  );
}

/** After conditions' hooks may have run, a frame's code stops if its own character has ended. */
export function stopIfHookEnded({ writer, storage }: Lowering, { actor }: Frame, canEnd: boolean): void {
  if (!canEnd || actor?.exit === undefined || writer.hasLeft) return;
  writer.leaveIf(not(storage.isActive(actor)), actor.exit);
}

export function afterStateChange(
  lowering: Lowering,
  state: State,
  owner: Actor | undefined,
  frame: Frame,
): void {
  const readers = dependingOn(lowering, ({ states }) => states.has(state));
  if (readers.length === 0) return;
  reviewReaders(lowering, readers, owner);
  stopIfHookEnded(lowering, frame, lowering.cohort.conditions!.canEndOnClearing);
}

export function afterTimePasses(lowering: Lowering): void {
  review(
    lowering,
    dependingOn(lowering, ({ time }) => time),
  );
}

/** After someone has come or gone. */
export function afterCompanyChanges(lowering: Lowering): void {
  review(
    lowering,
    dependingOn(lowering, ({ others }) => others),
  );
}

export function afterEnding(lowering: Lowering): void {
  const { used = [] } = lowering.cohort.conditions ?? {};
  review(
    lowering,
    used.filter((each) => needsSource(each) || each.dependencies?.others),
  );
}

/** While they are still there, so that a `cleared` hook can read its source. */
export function beforeLeaving(lowering: Lowering, isLeaving: Leaving): void {
  review(lowering, lowering.cohort.conditions?.used.filter(needsSource) ?? [], undefined, isLeaving);
}
