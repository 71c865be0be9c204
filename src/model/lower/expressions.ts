// Expressions. Their dice, calls and checks become statements, and what is left is pure.
import type { Span } from '../../format/source.js';
import type { Match, TypedExpression, TypedStatement, ExpressionOf } from '../../language/program.js';
import { textAt } from '../../language/syntax.js';
import {
  anyOf,
  arithmetic,
  between,
  compare,
  figure,
  known,
  lookup,
  not,
  number,
  ONE,
  read,
  ZERO,
} from '../builders.js';
import { lowerCharacter, lowerStanding, ownerFrame } from './attributes.js';
import { lowerCall, lowerDiceArgument } from './calls.js';
import { lowerHooksCall } from './hooks.js';
import { lowerAggregate } from './iteration.js';
import { markChoice } from './marks.js';
import { lowerRandom } from './random.js';
import { readParam } from './params.js';
import { lowerOffset, readState, stateValue } from './state.js';
import type { Frame } from './frame.js';
import { shownAs, type Lowering } from './lowering.js';
import type { Expression, Range } from '../model.js';
import { lowerConditionOperation } from './conditions/operations.js';
import { lowerDismiss, lowerSummon } from './summons.js';

const ZERO_IN_METRIC =
  'This divides by zero. A metric is read at tick 0 and after every tick, and not only at the end, so `time` and other counts begin at 0. For a rate, write `{ value: dealt, over: time }`.';

export function lowerExpression(lowering: Lowering, expression: TypedExpression, frame: Frame): Expression {
  lowering.writer.enter(expression.span);
  const value = lower(lowering, expression, frame);
  lowering.writer.exit();
  return value;
}

/** Writes the second operand. The first is held if that could disturb it. */
function after(
  lowering: Lowering,
  first: Expression,
  second: TypedExpression,
  frame: Frame,
): { left: Expression; right: Expression } {
  const { writer } = lowering;
  const { statements, value: right } = writer.capture(later(lowering, second, frame));
  const left = writer.keptThrough(first, statements);
  writer.append(statements);
  return { left, right };
}

function later(lowering: Lowering, expression: TypedExpression, frame: Frame): () => Expression {
  return () => lowerExpression(lowering, expression, frame);
}

function lower(lowering: Lowering, expression: TypedExpression, frame: Frame): Expression {
  const { writer } = lowering;
  switch (expression.is) {
    case 'constant':
      return figure(expression);
    case 'local': {
      const binding = frame.locals.get(expression.local);
      if (binding?.is === 'dice') return lowerDiceArgument(lowering, binding, frame);
      if (binding?.is === 'cell') return read(binding.cell);
      if (binding?.is === 'value') return binding.value;
      throw new Error(`The local ${expression.local.name} holds no value.`);
    }
    case 'param':
      return readParam(lowering, expression, frame);
    case 'state': {
      const { state, indexes, span } = expression;
      const owner = ownerFrame(lowering, expression, frame);
      return readState(
        lowering,
        stateValue(state, lowerOffset(lowering, state.per, indexes, frame), owner, span),
      );
    }
    case 'fate':
    case 'ended':
    case 'place':
      return lowerStanding(lowering, expression, frame);
    case 'me':
    case 'member':
      return lowerCharacter(lowering, expression, frame);
    case 'aggregate':
      return lowerAggregate(lowering, expression, frame);
    case 'hooks':
      return lowerHooksCall(lowering, expression, frame);
    case 'condition':
      return lowerConditionOperation(lowering, expression, frame);
    case 'summon':
      return lowerSummon(lowering, expression, frame);
    case 'dismiss':
      return lowerDismiss(lowering, expression, frame);
    case 'time':
      return lowering.day && !lowering.restrictions.onlyReads ? lowering.day : lowering.time;
    case 'lookup': {
      const index = lowerExpression(lowering, expression.index, frame);
      return lookup(
        expression.values,
        expression.isOpen ? writer.settled(writer.variable('an input', index)) : index,
      );
    }
    case 'arithmetic': {
      const first = lowerExpression(lowering, expression.left, frame);
      const { left, right } = after(lowering, first, expression.right, frame);
      const ifZero = lowering.restrictions.isInMetric ? ZERO_IN_METRIC : undefined;
      return writer.checked(expression.op, left, right, expression.span, ifZero);
    }
    case 'abs': {
      const value = writer.hold(lowerExpression(lowering, expression.value, frame));
      return arithmetic('max', value, writer.checked('-', ZERO, value, expression.span));
    }
    case 'compare':
      return lowerComparison(
        lowering,
        expression,
        frame,
        lowerExpression(lowering, expression.operands[0], frame),
        0,
      );
    case 'and':
    case 'or': {
      const left = lowerExpression(lowering, expression.left, frame);
      return writer.shortCircuit(expression.is, left, later(lowering, expression.right, frame));
    }
    case 'not':
      return not(lowerExpression(lowering, expression.value, frame));
    case 'choose':
      return lowerChoice(lowering, expression, frame);
    case 'match':
      return lowerMatchValue(lowering, expression, frame);
    case 'call':
      return lowerCall(lowering, expression, frame);
    default:
      return lowerRandom(lowering, expression, frame);
  }
}

function lowerChoice(
  lowering: Lowering,
  { condition, yes, no, span }: ExpressionOf<'choose'>,
  frame: Frame,
): Expression {
  const take = markChoice(lowering, span, () => [
    { span: yes.span, text: `then ${textAt(yes.span)}` },
    { span: no.span, text: `else ${textAt(no.span)}` },
  ]);
  return lowering.writer.either(
    lowerExpression(lowering, condition, frame),
    () => (take(0), lowerExpression(lowering, yes, frame)),
    () => (take(1), lowerExpression(lowering, no, frame)),
  );
}

/** The links of a chain such as `1 <= x <= 5`, from `place` on. */
function lowerComparison(
  lowering: Lowering,
  expression: ExpressionOf<'compare'>,
  frame: Frame,
  first: Expression,
  index: number,
): Expression {
  const { writer } = lowering;
  const operator = expression.operators[index];
  const next = expression.operands[index + 1];
  const isLast = index === expression.operators.length - 1;
  let { left, right } = after(lowering, first, next, frame);
  if (writer.takesNotes || !isLast) [left, right] = [writer.hold(left), writer.hold(right)];
  writer.note(
    () => ({
      kind: 'compare',
      span: expression.span,
      ...(expression.operators.length > 1 && { link: isLast ? 'last' : 'inner' }),
      operator,
      text: textAt(expression.span),
      shown: shownAs(next.type),
    }),
    left,
    right,
  );
  const holds = compare(left, operator, right);
  if (isLast) return holds;
  const rest = (): Expression => lowerComparison(lowering, expression, frame, right, index + 1);
  return writer.shortCircuit('and', holds, () => writer.nested(expression.span, rest));
}

/** Evaluates the subject, and gives each arm's condition, to be tried in order, and a way to note it. */
export function lowerArms<T extends TypedExpression | TypedStatement[]>(
  lowering: Lowering,
  { subject, arms, span }: Match<T> & { span: Span },
  frame: Frame,
): { condition: Expression; enter: () => T }[] {
  const { writer } = lowering;
  const value = writer.hold(lowerExpression(lowering, subject, frame));
  for (const { ranges } of arms) writer.grow(ranges.length, subject.span);
  const fixed = known(value);
  const takes = ([low, high]: Range): boolean => fixed! >= low && fixed! <= high;
  // An unrolled loop over a kind would else write out every arm's test for every member.
  const possible =
    fixed === undefined ? arms : [arms.find(({ ranges }) => ranges.some(takes)) ?? arms.at(-1)!];
  // An arm that does nothing has no code to point to.
  const listed = writer.takesNotes ? arms.filter(({ body }) => [body].flat().length > 0) : [];
  const take = markChoice(lowering, span, () =>
    listed.map(({ text, body }) => {
      const [first] = [body].flat() as { span: Span }[];
      return { span: first.span, text: `${text} => ${textAt(first.span)}` };
    }),
  );
  return possible.map((arm, index) => {
    const { ranges, text, body } = arm;
    const enter = (): T => {
      take(listed.indexOf(arm));
      if (fixed === undefined)
        writer.note(() => ({ kind: 'match', text, shown: shownAs(subject.type) }), value);
      return body;
    };
    if (index === possible.length - 1) return { condition: ONE, enter };
    return {
      condition: anyOf(ranges.map(([low, high]) => between(value, number(low), number(high)))),
      enter,
    };
  });
}

function lowerMatchValue(lowering: Lowering, expression: ExpressionOf<'match'>, frame: Frame): Expression {
  // Halving keeps a long match shallow.
  const search = (arms: { condition: Expression; enter: () => TypedExpression }[]): Expression => {
    if (arms.length === 1) return lowerExpression(lowering, arms[0].enter(), frame);
    const [first, rest] = [arms.slice(0, arms.length >> 1), arms.slice(arms.length >> 1)];
    const isInFirst = anyOf(first.map(({ condition }) => condition));
    return lowering.writer.either(
      isInFirst,
      () => search(first),
      () => search(rest),
    );
  };
  return search(lowerArms(lowering, expression, frame));
}
