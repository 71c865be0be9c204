// `for`, `pick` and formulas such as `sum(... for ...)`, over a kind, a range or a group of characters.
import type { Span } from '../../format/source.js';
import { LEAST, MOST } from '../../language/arithmetic.js';
import type { Domain, ExpressionOf, Group, Iteration } from '../../language/program.js';
import { showDomain } from '../../language/types.js';
import {
  arithmetic,
  choose,
  compare,
  item,
  known,
  logic,
  minus,
  not,
  number,
  ONE,
  plus,
  read,
  ZERO,
  type Row,
} from '../builders.js';
import { FLAG, type Expression, type Range } from '../model.js';
import { eachSlot, requireActor } from './characters.js';
import { rollDie } from './die.js';
import { lowerExpression } from './expressions.js';
import type { Frame } from './frame.js';
import { shownAs, type Lowering } from './lowering.js';
import { isAmong, lastSlot, narrowed, type Actor, type Block } from './roster.js';
import type { Writer } from './writer.js';
import { withRollCall } from './roll-call.js';
import type { Slots } from './storage.js';

type Head = Iteration & { span: Span };

/** Consecutive values, of which some may stand for no character, or for one who has ended. */
interface Sequence extends Slots {
  name: string;
  low: number;
  size: number;
  /** `unrolls` asks for a copy for each, where that is not too many. */
  each(visit: (value: Expression) => void, unrolls?: boolean): void;
  /** Makes a held number one of its values. */
  at(held: Expression): Expression;
  /** Whether a statement takes it, and whether a formula does. */
  isActive(value: Expression): Expression;
  isPresent(value: Expression): Expression;
}

function domainSequence({ writer, loops }: Lowering, domain: Domain, span: Span): Sequence {
  const { low, size } = domain;
  const each: Sequence['each'] = (visit, unrolls) => {
    if (!unrolls) return loops.count(number(low), number(low + size - 1), span, visit);
    writer.grow(size, span);
    for (let place = 0; place < size; place++) visit(number(low + place));
  };
  return {
    name: showDomain(domain),
    low,
    size,
    count: number(size),
    offsetAt: (index) => index,
    each,
    at: (held) => held,
    isActive: () => ONE,
    isPresent: () => ONE,
  };
}

function groupSequence(lowering: Lowering, group: Group, blocks: Block[], span: Span): Sequence {
  const { roster, storage } = lowering;
  const all = roster.span(blocks);
  const test =
    (state: 'isActive' | 'isPresent') =>
    (value: Expression): Expression => {
      const actor = roster.actorOf(value);
      return logic('and', isAmong(actor, blocks), storage[state](actor));
    };
  return {
    name: group.is === 'entry' ? group.name : group.is,
    low: all[0].first,
    size: lastSlot(all) - all[0].first + 1,
    ...storage.slotsOf(all),
    each: (visit) => eachSlot(lowering, all, span, (actor) => visit(roster.valueOf(actor))),
    at: (slot) => roster.valueOf(narrowed({ slot, blocks: all }, all)),
    isActive: test('isActive'),
    isPresent: test('isPresent'),
  };
}

/** `write` is not called for an empty group, and is called for each side where allies may be either. */
function withSequence(
  lowering: Lowering,
  { over, span }: Head,
  frame: Frame,
  write: (sequence: Sequence, frame: Frame) => void,
): void {
  if (over.is === 'range') throw new Error('A range that is worked out has no fixed size.');
  if (over.is === 'domain') return write(domainSequence(lowering, over.domain, span), frame);
  const { group } = over;
  const hasSides = group.is === 'allies' || group.is === 'enemies';
  const anyone = hasSides ? requireActor(frame, `\`${group.is}\``, span) : frame.actor;
  const asSide = (side: Block['side'], actor: Actor | undefined): void => {
    const blocks = lowering.roster.blocksOf(group, side);
    if (blocks.length > 0) write(groupSequence(lowering, group, blocks, span), { ...frame, actor });
  };
  const [own, other] = (['party', 'foes'] as const).map(
    (side) => anyone?.blocks.filter((block) => block.side === side) ?? [],
  );
  if (!hasSides || other.length === 0) return asSide('party', anyone);
  if (own.length === 0) return asSide('foes', anyone);
  lowering.writer.branch(
    isAmong(anyone!, own),
    () => asSide('party', narrowed(anyone!, own)),
    () => asSide('foes', narrowed(anyone!, other)),
  );
}

/** Gives the variable this value, and tests the `if` where `isTaken`. */
function qualifies(
  lowering: Lowering,
  { local, condition }: Head,
  frame: Frame,
  value: Expression,
  isTaken: Expression,
): Expression {
  frame.locals.set(local, { is: 'value', value });
  return lowering.writer.shortCircuit('and', isTaken, () =>
    condition ? lowerExpression(lowering, condition, frame) : ONE,
  );
}

/** Each value in the order listed, with whether it qualifies. */
function eachListed(
  lowering: Lowering,
  head: Head,
  frame: Frame,
  takes: (sequence: Sequence, value: Expression) => Expression,
  visit: (isIn: Expression, frame: Frame) => void,
): void {
  const { over, span } = head;
  if (over.is !== 'range') {
    return withSequence(lowering, head, frame, (sequence, within) =>
      sequence.each((value) =>
        visit(qualifies(lowering, head, within, value, takes(sequence, value)), within),
      ),
    );
  }
  const low = lowering.writer.hold(lowerExpression(lowering, over.low, frame));
  lowering.loops.count(low, lowerExpression(lowering, over.high, frame), span, (value) =>
    visit(qualifies(lowering, head, frame, value, ONE), frame),
  );
}

function scratchRow(writer: Writer, name: string, length: number, range?: Range): Row {
  const row = { cell: writer.cells.length, length };
  for (let place = 0; place < length; place++) writer.cell(name, 'local', range);
  writer.emit({ op: 'forget', ...row });
  return row;
}

/** The values in order of their keys. Each one's rank is how many come before it, which needs no branch. */
function sorted(
  lowering: Lowering,
  { local, by, span }: Head,
  sequence: Sequence,
  frame: Frame,
  isTaken: (value: Expression) => Expression,
): Row {
  const { writer, loops } = lowering;
  const { low, size, offsetAt } = sequence;
  const last = minus(sequence.count, ONE);
  const { key, highest } = by!;
  const places: Range = [0, size - 1];
  const keys = scratchRow(writer, 'a key', size);
  sequence.each((value) => {
    frame.locals.set(local, { is: 'value', value });
    const worth = writer.either(
      isTaken(value),
      () => lowerExpression(lowering, key, frame),
      () => number(highest ? LEAST : MOST),
    );
    writer.store(keys, minus(value, number(low)), worth);
  });
  const ranks = scratchRow(writer, 'a rank', size, places);
  loops.count(ZERO, last, span, (place) => {
    const offset = offsetAt(place);
    const rank = writer.variable('a rank', ZERO, places);
    loops.count(ZERO, minus(place, ONE), span, (earlier) => {
      writer.grow(3, span);
      const isAhead = writer.hold(
        compare(item(keys, offsetAt(earlier)), highest ? '>=' : '<=', item(keys, offset)),
      );
      writer.set(rank, plus(read(rank), isAhead));
      writer.store(ranks, earlier, plus(item(ranks, earlier), not(isAhead)));
    });
    writer.store(ranks, place, read(rank));
  });
  const order = scratchRow(writer, 'a place in an order', size, [low, low + size - 1]);
  loops.count(ZERO, last, span, (place) =>
    writer.store(order, item(ranks, place), plus(offsetAt(place), number(low))),
  );
  return order;
}

export function lowerFor(lowering: Lowering, head: Head, frame: Frame, body: (frame: Frame) => void): void {
  if (head.over.is !== 'group') return lowerTurns(lowering, head, frame, body, () => ONE);
  withRollCall(lowering, (wasThere) =>
    lowerTurns(lowering, head, frame, body, (value) => wasThere(lowering.roster.actorOf(value))),
  );
}

function lowerTurns(
  lowering: Lowering,
  head: Head,
  frame: Frame,
  body: (frame: Frame) => void,
  wasThere: (value: Expression) => Expression,
): void {
  const { writer, loops } = lowering;
  const visit = (isIn: Expression, within: Frame): void => writer.branch(isIn, () => body(within));
  const takes = (sequence: Sequence, value: Expression): Expression =>
    logic('and', sequence.isActive(value), wasThere(value));
  if (!head.by) return eachListed(lowering, head, frame, takes, visit);
  lowering.strategy.beforeSorting?.(lowering, head);
  withSequence(lowering, head, frame, (sequence, within) => {
    const order = sorted(lowering, head, sequence, within, (value) => takes(sequence, value));
    const turn = (place: Expression): void => {
      const value = sequence.at(writer.hold(item(order, place), head.local.name));
      visit(qualifies(lowering, head, within, value, takes(sequence, value)), within);
    };
    loops.count(ZERO, minus(sequence.count, ONE), head.span, turn, 0);
  });
}

/** Tests each value once, in order, then rolls one die among those that qualify, or with `by`, that tie for the best. */
export function lowerPick(lowering: Lowering, head: Head, frame: Frame, body: (frame: Frame) => void): void {
  const { writer, loops } = lowering;
  const { local, by, span } = head;
  lowering.restrictions.cause('roll dice', span, frame);
  withSequence(lowering, head, frame, (sequence, within) => {
    const { low, size } = sequence;
    // How many were in the running once each had been tested. A new best begins the count again, at `from`.
    const counts = scratchRow(writer, 'a count', size, [0, size]);
    const count = writer.variable('a count', ZERO, [0, size]);
    const [best, from] = by
      ? [writer.variable('the best', ZERO), writer.variable('a place', ZERO, [0, size - 1])]
      : [];
    sequence.each((value) => {
      const place = minus(value, number(low));
      const isIn = qualifies(lowering, head, within, value, sequence.isActive(value));
      if (!by) writer.set(count, plus(read(count), isIn));
      else
        writer.branch(isIn, () => {
          const key = writer.hold(lowerExpression(lowering, by.key, within));
          const isBetter = compare(key, by.highest ? '>' : '<', read(best!));
          const isFirst = compare(read(count), '==', ZERO);
          const isTied = compare(key, '==', read(best!));
          // The first need not begin the count again. Where all keys are one figure, that leaves only the counting.
          const isFigure = key.op === 'number';
          const isNew = writer.hold(
            isFigure ? logic('and', isBetter, not(isFirst)) : logic('or', isFirst, isBetter),
          );
          const counted = writer.hold(plus(read(count), isFigure ? logic('or', isTied, isFirst) : isTied));
          writer.set(best!, choose(isFigure ? logic('or', isNew, isFirst) : isNew, key, read(best!)));
          writer.set(count, choose(isNew, ONE, counted));
          writer.set(from!, choose(isNew, place, read(from!)));
        });
      writer.store(counts, place, read(count));
    }, true);
    const isAnyone = compare(read(count), '>', ZERO);
    const { statements } = writer.capture(() => {
      const face = rollDie(writer, writer.settled(count));
      const chosen = writer.variable(local.name, number(low), [low, low + size - 1]);
      loops.count(ZERO, minus(sequence.count, number(2)), span, (index) => {
        const place = sequence.offsetAt(index);
        const isPassed = logic(
          'or',
          by ? compare(place, '<', read(from!)) : ZERO,
          compare(item(counts, place), '<', face),
        );
        writer.set(chosen, plus(read(chosen), isPassed));
      });
      const index = writer.settled(chosen);
      const isWhole = known(sequence.count) !== undefined;
      const value = sequence.at(
        isWhole
          ? index
          : writer.hold(plus(sequence.offsetAt(writer.hold(minus(index, number(low)))), number(low))),
      );
      writer.note(
        () => ({
          kind: 'roll',
          text: `pick from ${sequence.name}`,
          shown: shownAs(local.type),
        }),
        value,
      );
      within.locals.set(local, { is: 'value', value });
      body(within);
    });
    within.locals.delete(local);
    writer.emit(
      lowering.strategy.picking?.(lowering, within, isAnyone, statements) ?? {
        op: 'if',
        condition: isAnyone,
        yes: statements,
        no: [],
      },
    );
  });
}

/** The value is worked out for every one, even once the result is sure, so that everyone rolls. */
export function lowerAggregate(
  lowering: Lowering,
  aggregate: ExpressionOf<'aggregate'>,
  frame: Frame,
): Expression {
  const { writer } = lowering;
  const { op, span } = aggregate;
  const result = writer.variable(
    'a total',
    op === 'all' ? ONE : ZERO,
    aggregate.type === 'flag' ? FLAG : undefined,
  );
  const hasAny = op === 'min' || op === 'max' ? writer.variable('a flag', ZERO, FLAG) : undefined;
  const joined = (value: Expression): Expression => {
    if (op === 'any' || op === 'all') return logic(op === 'any' ? 'or' : 'and', read(result), value);
    if (op === 'count' || op === 'sum') return writer.checked('+', read(result), value, span);
    return choose(read(hasAny!), arithmetic(op, read(result), value), value);
  };
  const { statements } = writer.capture(() =>
    eachListed(
      lowering,
      aggregate,
      frame,
      (sequence, value) => sequence.isPresent(value),
      (isIn, within) =>
        writer.branch(isIn, () => {
          writer.set(result, joined(writer.hold(lowerExpression(lowering, aggregate.value, within))));
          if (hasAny !== undefined) writer.set(hasAny, ONE);
        }),
    ),
  );
  frame.locals.delete(aggregate.local);
  if (aggregate.over.is === 'group') lowering.strategy.onGroupFormula?.(statements);
  writer.append(statements);
  return writer.settled(result);
}
