// Reading and writing state: indexes, clamps and `always` formulas.
import type { Span } from '../../format/source.js';
import { formulasOf } from '../../language/cohort.js';
import { outsideDomain } from '../../language/constants.js';
import type { Domain, State, TypedExpression } from '../../language/program.js';
import { isKind, sizeOf } from '../../language/types.js';
import { arithmetic, between, compare, known, minus, not, number, ONE, plus, ZERO } from '../builders.js';
import type { Expression } from '../model.js';
import { eachCellOf } from '../walk.js';
import { keepBounds, type Change } from './bounds.js';
import { requireActor, split } from './characters.js';
import { lowerExpression } from './expressions.js';
import { outermostFrame, type Frame } from './frame.js';
import { outlivesOwner } from './last-values.js';
import { shownAs, type Lowering } from './lowering.js';
import { EVERY_EFFECT } from './restrictions.js';
import type { Actor } from './roster.js';
import { valueAt, type Address } from './storage.js';
import { NOBODY } from '../../language/conditions.js';

/** One of a state's values. Shared state has no owner. */
export interface StateValue {
  state: State;
  offset: Expression;
  owner: Actor | undefined;
}

/** The value that is the party's, or else that of the frame's character. */
export function stateValue(state: State, offset: Expression, frame: Frame, span: Span): StateValue {
  const owner = state.shared ? undefined : requireActor(frame, `a character's \`${state.name}\``, span);
  return { state, offset, owner };
}

/** The place among the values of something with `per`, held. */
export function lowerOffset(
  lowering: Lowering,
  per: Domain[],
  indexes: TypedExpression[],
  frame: Frame,
): Expression {
  const { writer } = lowering;
  let offset = ZERO;
  for (const [position, domain] of per.entries()) {
    const index = writer.hold(lowerExpression(lowering, indexes[position], frame));
    const low = number(domain.low);
    if (!isKind(domain.type)) {
      const isInside = between(index, low, number(domain.low + domain.size - 1));
      writer.faultIf(not(isInside), outsideDomain(domain), indexes[position].span);
      if (known(isInside) === 0) return ZERO;
    }
    offset = plus(arithmetic('*', offset, number(domain.size)), minus(index, low));
  }
  return writer.hold(offset, 'an index');
}

function addressOf({ storage }: Lowering, { state, offset, owner }: StateValue): Address {
  return storage.addressOf(state, offset, owner);
}

/** Writes out a bound or an `always` formula, which only look. */
function expand(
  { restrictions }: Lowering,
  formula: TypedExpression,
  what: string,
  write: () => Expression,
): Expression {
  return restrictions.expand(formula, what, () =>
    restrictions.forbidding(what, EVERY_EFFECT, formula.span, write),
  );
}

export type Bounds = ReturnType<State['bounds']>;

export function clamped(
  lowering: Lowering,
  { min, max }: Bounds,
  value: Expression,
  owner: Actor | undefined,
): Expression {
  const bound = (op: 'min' | 'max', inner: Expression, formula: TypedExpression | undefined): Expression => {
    if (!formula) return inner;
    const limit = (): Expression =>
      expand(lowering, formula, 'A `min` or `max`', () =>
        lowerExpression(lowering, formula, outermostFrame(owner)),
      );
    const [left, right] = lowering.writer.inOrder([() => inner, limit]);
    return arithmetic(op, left, right);
  };
  return bound('min', bound('max', value, min), max);
}

/** What is in its cell, whatever formula stands for it. */
export function readStored(lowering: Lowering, target: StateValue): Expression {
  return valueAt(addressOf(lowering, target));
}

export function lowerFormula(
  lowering: Lowering,
  state: State,
  formula: TypedExpression,
  owner: Actor | undefined,
): Expression {
  return expand(lowering, formula, 'An `always` formula', () =>
    clamped(lowering, state.bounds(), lowerExpression(lowering, formula, outermostFrame(owner)), owner),
  );
}

/** The scratch lowering reads every cell, since the order of the first values follows from what each reads. */
function fixedValueOf(lowering: Lowering, { state, offset, owner }: StateValue): Expression | undefined {
  const index = known(offset);
  if (!lowering.firstValues || index === undefined) return undefined;
  const value = lowering.fixedState.valueOf(state, index, lowering.sheetsOf(owner));
  return value === undefined ? undefined : number(value);
}

export function readState(lowering: Lowering, { state, offset, owner: anyone }: StateValue): Expression {
  const fixed = known(offset);
  const value = split(
    lowering,
    anyone,
    (sheet) => formulasOf(state, sheet),
    (owner, sheet) => {
      const entries = formulasOf(state, sheet);
      const stored = (at: Expression): Expression =>
        fixedValueOf(lowering, { state, offset: at, owner }) ??
        valueAt(addressOf(lowering, { state, offset: at, owner }));
      if (entries.length === 0) return stored(offset);
      const formulas = new Map(entries.map((entry) => [entry.offset, entry]));
      const take = (index: number): Expression => {
        const formula = formulas.get(index);
        if (!formula) return stored(number(index));
        const mayBeGone = owner && owner.exit === undefined && !lowering.roster.isSolo;
        const isLive =
          mayBeGone && outlivesOwner(lowering, sheet, formula)
            ? compare(valueAt(lowering.storage.fateOf(owner)), '==', ZERO)
            : ONE;
        return lowering.writer.either(
          isLive,
          () => lowerFormula(lowering, state, formula.value, owner),
          () => stored(number(index)),
        );
      };
      return fixed === undefined
        ? lowering.writer.lookUp(offset, [...state.starts.keys()], take)
        : take(fixed);
    },
  );
  return lowering.credit(value, state.assumed ? state.name : undefined);
}

function noteWrite(lowering: Lowering, target: StateValue, before: Expression, initial = false): void {
  if (!lowering.writer.takesNotes || target.state.hidden) return;
  const { name, type, per } = target.state;
  const after = valueAt(addressOf(lowering, target));
  const indexes = per.map(({ low, size }, index) => {
    const stride = number(sizeOf(per.slice(index + 1)));
    return plus(arithmetic('mod', arithmetic('/', target.offset, stride), number(size)), number(low));
  });
  const shown = {
    shown: shownAs(type),
    blank: type === 'character' ? NOBODY : 0,
    indexes: per.map((domain) => shownAs(domain.type)),
  };
  lowering.writer.note(
    () => ({ kind: 'write', name, ...shown, initial }),
    before,
    after,
    ...indexes,
    ...(target.owner && !lowering.roster.isSolo ? [target.owner.slot] : []),
  );
}

/** `isAgain` is for a first value that builds on an earlier one, or holds it to a bound. */
export function initialiseState(
  lowering: Lowering,
  target: StateValue,
  value: Expression,
  isAgain: boolean,
): void {
  const { writer } = lowering;
  const address = addressOf(lowering, target);
  const before = isAgain && writer.takesNotes ? writer.hold(valueAt(address)) : ZERO;
  writer.store(address.row, address.index, value);
  noteWrite(lowering, target, before, true);
}

function faultOnFormulas(lowering: Lowering, { state, offset, owner }: StateValue, span: Span): void {
  const { writer, cohort } = lowering;
  split(
    lowering,
    owner,
    (sheet) => formulasOf(state, sheet),
    (_, sheet) => {
      const message = `This changes \`${state.name}\`, which \`${sheet.name ?? cohort.name}\` sets with \`always\`.`;
      for (const formula of formulasOf(state, sheet)) {
        const isWritten = compare(offset, '==', number(formula.offset));
        if (known(isWritten) !== 0) lowering.formulaWrites.add(writer.sites.numberOf(message, span));
        writer.faultIf(isWritten, message, span);
      }
    },
  );
}

/** Brings up to date the metrics that watch the cells of these changes. */
export function tellMetrics({ observers }: Lowering, changes: Change[]): void {
  for (const { cells, owner } of changes)
    for (const watcher of new Set(cells.flatMap((cell) => observers.afterWrite.get(cell) ?? [])))
      watcher(owner);
}

/** After a write: first state is held to any bounds that moved, and then the metrics that watch may look. */
export function tellWatchers(
  lowering: Lowering,
  written: Address | Address[],
  owner: Actor | undefined,
): void {
  const cells: number[] = [];
  for (const address of [written].flat()) eachCellOf(valueAt(address), (cell) => cells.push(cell));
  tellMetrics(lowering, keepBounds(lowering, { cells, owner }));
}

/** Writes without telling the metrics that watch, for a change of several values that they must not see half made. */
export function writeUnwatched(lowering: Lowering, target: StateValue, value: Expression): void {
  const { writer } = lowering;
  if (!lowering.fixedState.canChange(target.state))
    throw new Error(`The state ${target.state.name} was taken to be fixed, but is written.`);
  const address = addressOf(lowering, target);
  const before = writer.takesNotes ? writer.hold(valueAt(address)) : ZERO;
  writer.store(address.row, address.index, value);
  noteWrite(lowering, target, before);
}

/** Ends such a change: tells the metrics that watch any value of these states. */
export function tellWatchersOf(lowering: Lowering, states: State[], owner: Actor | undefined): void {
  const values = states.flatMap((state) =>
    state.starts.map((_, offset) => ({ state, offset: number(offset), owner })),
  );
  tellWatchers(
    lowering,
    values.map((value) => addressOf(lowering, value)),
    owner,
  );
}

export function writeState(lowering: Lowering, target: StateValue, value: Expression, span: Span): void {
  faultOnFormulas(lowering, target, span);
  writeUnwatched(lowering, target, clamped(lowering, target.state.bounds(), value, target.owner));
  tellWatchers(lowering, addressOf(lowering, target), target.owner);
}
