// Expressions. Their dice, calls and checks become statements, and what is left is pure.
import type { Match, Term, TermOf } from '../language/program.js';
import { textAt } from '../language/syntax.js';
import { anyOf, arithmetic, between, compare, not, number, ONE, read, ZERO } from './expressions.js';
import { lowerCall } from './lower-calls.js';
import { lowerChance, lowerTable } from './lower-chance.js';
import { lowerTotal } from './lower-dice.js';
import { lowerExtreme } from './lower-extremes.js';
import { lowerCount, lowerRank, lowerSum } from './lower-pools.js';
import { lowerOffset, readParam, readState } from './lower-state.js';
import { shownAs, type Frame, type Lowering } from './lowering.js';
import { FATE, TIME, type Expression } from './model.js';

export function lowerTerm(lowering: Lowering, term: Term, frame: Frame): Expression {
  return lowering.writer.step(term.span, () => lower(lowering, term, frame));
}

function lower(lowering: Lowering, term: Term, frame: Frame): Expression {
  const { writer } = lowering;
  const later = (part: Term) => (): Expression => lowerTerm(lowering, part, frame);
  switch (term.is) {
    case 'constant':
      return number(term.value);
    case 'local': {
      const binding = frame.locals.get(term.local);
      if (binding?.is === 'dice') return lowerTerm(lowering, binding.term, binding.frame);
      if (binding?.is === 'cell') return read(binding.cell);
      if (binding?.is === 'value') return binding.value;
      throw new Error(`The local ${term.local.name} holds no value.`);
    }
    case 'param':
      return readParam(lowering, term, frame);
    case 'state':
      return readState(lowering, term.state, lowerOffset(lowering, term.state.per, term.indexes, frame));
    case 'fate':
      return compare(read(FATE), '==', number(term.fate + 1));
    case 'time':
      return read(TIME);
    case 'arithmetic': {
      const [left, right] = writer.inOrder([later(term.left), later(term.right)]);
      return writer.checked(term.op, left, right, term.span);
    }
    case 'abs': {
      const value = writer.hold(later(term.value)());
      return arithmetic('max', value, writer.checked('-', ZERO, value, term.span));
    }
    case 'compare':
      return lowerComparison(lowering, term, frame, later(term.operands[0])(), 0);
    case 'and':
    case 'or':
      return writer.shortCircuit(term.is, later(term.left)(), later(term.right));
    case 'not':
      return not(later(term.value)());
    case 'choose':
      return writer.either(later(term.condition)(), later(term.yes), later(term.no));
    case 'match':
      return lowerMatchValue(lowering, term, frame);
    case 'dice':
      return lowerTotal(lowering, term, frame);
    case 'count':
      return lowerCount(lowering, term, frame);
    case 'sum':
      return lowerSum(lowering, term, frame);
    case 'rank':
      return lowerRank(lowering, term, frame);
    case 'extreme':
      return lowerExtreme(lowering, term.value, frame, term.highest);
    case 'chance':
      return lowerChance(lowering, term, frame);
    case 'table':
      return lowerTable(lowering, term, frame);
    case 'call':
      return lowerCall(lowering, term, frame);
  }
}

/** The links of a chain such as `1 <= x <= 5`, from `place` on. */
function lowerComparison(
  lowering: Lowering,
  term: TermOf<'compare'>,
  frame: Frame,
  first: Expression,
  place: number,
): Expression {
  const { writer } = lowering;
  const [operator, next] = [term.operators[place], term.operands[place + 1]];
  const isLast = place === term.operators.length - 1;
  let [left, right] = writer.inOrder([() => first, () => lowerTerm(lowering, next, frame)]);
  if (writer.takesNotes || !isLast) [left, right] = [writer.hold(left), writer.hold(right)];
  writer.note(
    () => ({ kind: 'compare', operator, text: textAt(term.span), shown: shownAs(next.type) }),
    left,
    right,
  );
  const holds = compare(left, operator, right);
  if (isLast) return holds;
  const rest = (): Expression => lowerComparison(lowering, term, frame, right, place + 1);
  return writer.shortCircuit('and', holds, () => writer.step(term.span, rest));
}

/** Evaluates the subject, and gives each arm's condition, to be tried in order, and a way to note it. */
export function lowerArms<T>(
  lowering: Lowering,
  { subject, arms }: Match<T>,
  frame: Frame,
): { condition: Expression; enter: () => T }[] {
  const { writer } = lowering;
  const value = writer.hold(lowerTerm(lowering, subject, frame));
  return arms.map(({ ranges, text, body }, place) => {
    writer.grow(ranges.length, subject.span);
    const tests = ranges.map(([low, high]) => between(value, number(low), number(high)));
    const enter = (): T => {
      writer.note(() => ({ kind: 'match', text, shown: shownAs(subject.type) }), value);
      return body;
    };
    return { condition: place === arms.length - 1 ? ONE : anyOf(tests), enter };
  });
}

function lowerMatchValue(lowering: Lowering, term: TermOf<'match'>, frame: Frame): Expression {
  // Halving keeps a long match shallow.
  const search = (arms: { condition: Expression; enter: () => Term }[]): Expression => {
    if (arms.length === 1) return lowerTerm(lowering, arms[0].enter(), frame);
    const [first, rest] = [arms.slice(0, arms.length >> 1), arms.slice(arms.length >> 1)];
    const isInFirst = anyOf(first.map(({ condition }) => condition));
    return lowering.writer.either(
      isInFirst,
      () => search(first),
      () => search(rest),
    );
  };
  return search(lowerArms(lowering, term, frame));
}
