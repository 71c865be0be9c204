// `maximum` and `minimum`: the best and worst that some dice can give, without rolling them.
import { refuse } from '../format/problems.js';
import type { Term, TermOf } from '../language/program.js';
import { arithmetic, compare, least, minus, number, ONE, plus, ZERO } from './expressions.js';
import { bodyCalled, enter } from './lower-calls.js';
import { lowerOffset } from './lower-state.js';
import { lowerTerm } from './lower-terms.js';
import { EVERY_EFFECT, outermostFrame, type Frame, type Lowering } from './lowering.js';
import type { Expression } from './model.js';

type Reach = [low: Expression, high: Expression];

function reachOfDice(
  lowering: Lowering,
  { dice, span }: TermOf<'dice'>,
  frame: Frame,
  highest: boolean,
): Expression {
  const { writer } = lowering;
  if (dice.explodes && highest) refuse('Exploding dice have no maximum.', span);
  const figure = (term: Term, most: boolean): Expression =>
    writer.hold(lowerExtreme(lowering, term, frame, most));
  // A Fudge die's worst face is below 0, so there more dice are worse.
  const most = highest || dice.fudge;
  const count = figure(dice.count, most);
  writer.faultIf(compare(count, '<', ZERO), 'This rolls a negative number of dice.', span);
  const { select, reroll } = dice;
  const selected = select
    ? least(count, arithmetic('max', ZERO, figure(select.amount, most === select.keep)))
    : ZERO;
  const kept = writer.hold(select?.keep ? selected : minus(count, selected));
  let face = highest && !dice.fudge ? figure(dice.sides, true) : number(dice.fudge && !highest ? -1 : 1);
  if (reroll?.once === false)
    face = (highest ? minus : plus)(face, compare(face, '==', figure(reroll.face, highest)));
  return writer.checked('*', kept, face, span);
}

function reachOfArithmetic(
  lowering: Lowering,
  term: TermOf<'arithmetic'>,
  frame: Frame,
  highest: boolean,
): Expression {
  const { writer } = lowering;
  const { op, span } = term;
  const end = (side: Term, most: boolean): Expression =>
    writer.hold(lowerExtreme(lowering, side, frame, most));
  if (op !== '*' && op !== '/')
    return writer.checked(op, end(term.left, highest), end(term.right, highest !== (op === '-')), span);
  const reach = (side: Term): Reach => [end(side, false), end(side, true)];
  const [left, right] = [reach(term.left), reach(term.right)];
  if (op === '/') {
    const mayBeZero = arithmetic('*', compare(right[0], '<=', ZERO), compare(right[1], '>=', ZERO));
    writer.faultIf(compare(mayBeZero, '==', ONE), 'This can divide by zero.', span);
  }
  const corners = left.flatMap((a) => right.map((b) => writer.hold(writer.checked(op, a, b, span))));
  return corners.reduce((best, corner) => arithmetic(highest ? 'max' : 'min', best, corner));
}

export function lowerExtreme(lowering: Lowering, term: Term, frame: Frame, highest: boolean): Expression {
  const { writer } = lowering;
  const of = (part: Term, within = frame): Expression => lowerExtreme(lowering, part, within, highest);
  return writer.step(term.span, () => {
    const binding = term.is === 'local' ? frame.locals.get(term.local) : undefined;
    if (binding?.is === 'dice') return of(binding.term, binding.frame);
    if (term.is === 'dice') return reachOfDice(lowering, term, frame, highest);
    if (term.is === 'arithmetic' && term.op !== 'mod')
      return reachOfArithmetic(lowering, term, frame, highest);
    const what = `Except as dice and arithmetic on them, what \`${highest ? 'maximum' : 'minimum'}\` is given`;
    const unrolled = <T>(write: () => T): T => lowering.forbidding(what, EVERY_EFFECT, term.span, write);
    if (term.is === 'choose') {
      return writer.either(
        unrolled(() => lowerTerm(lowering, term.condition, frame)),
        () => of(term.yes),
        () => of(term.no),
      );
    }
    if (term.is === 'call') {
      const {
        steps: [first],
        assumed,
      } = bodyCalled(lowering, term, frame);
      if (first?.is === 'return' && first.value) {
        const [within] = unrolled(() => enter(lowering, term, frame));
        return lowering.credit(of(first.value, within), assumed);
      }
    }
    if (term.is !== 'param') return unrolled(() => lowerTerm(lowering, term, frame));
    const { per, values, name } = term.param;
    const offset = unrolled(() => lowerOffset(lowering, per, term.indexes, frame));
    return lowering.credit(
      writer.lookUp(offset, [...values.keys()], (place) => of(values[place], outermostFrame())),
      name,
    );
  });
}
