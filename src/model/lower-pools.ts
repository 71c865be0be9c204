// Pools are rows of sorted cells. Dice that are only counted or ranked once are never stored.
import { refuse } from '../format/problems.js';
import { MOST } from '../language/arithmetic.js';
import { constantOf } from '../language/constants.js';
import type { Dice, Local, Term, TermOf } from '../language/program.js';
import { textAt } from '../language/syntax.js';
import { arithmetic, between, compare, item, minus, number, ONE, plus, read, ZERO } from './expressions.js';
import { Handful, noteRoll } from './lower-dice.js';
import { lowerTerm } from './lower-terms.js';
import { outermostFrame, type Frame, type Lowering, type Pool } from './lowering.js';
import type { Expression } from './model.js';

const MOST_RUNS_OF_FACES = 20;

type Source = { pool: Pool } | { dice: Dice; take: (dice?: Dice) => Handful };

/** Follows params and dice arguments to the pool or the dice that they stand for. */
function sourceOf(lowering: Lowering, term: Term, frame: Frame, credits: string[] = []): Source {
  if (term.is === 'dice') {
    return {
      dice: term.dice,
      take: (dice = term.dice) => new Handful(lowering, dice, term.span, frame, credits),
    };
  }
  if (term.is === 'param' && term.indexes.length === 0) {
    return sourceOf(lowering, term.param.values[0], outermostFrame(), [...credits, term.param.name]);
  }
  const binding = term.is === 'local' ? frame.locals.get(term.local) : undefined;
  if (binding?.is === 'pool') return binding;
  if (binding?.is === 'dice') return sourceOf(lowering, binding.term, binding.frame, credits);
  return refuse('The rule uses this as a pool, so it must be plain dice such as `5d6`.', term.span);
}

/**
 * Where a pool is only counted, in fixed ranges, the lowest face of each run of faces that no count can tell
 * apart. The exact engine keeps just those: twelve d10 then fall in 91 ways, not 293,930.
 */
function facesToldApart({ uses, counts }: Local, { fudge }: Dice): number[] | undefined {
  const cuts = counts.flatMap(({ low, high }) => [constantOf(low) ?? NaN, (constantOf(high) ?? NaN) + 1]);
  if (fudge || counts.length < uses || cuts.some(Number.isNaN)) return undefined;
  return [...new Set([1, ...cuts])].filter((cut) => cut >= 1 && cut <= MOST).sort((a, b) => a - b);
}

function roundDown(face: Expression, faces: number[]): Expression {
  const steps = faces
    .slice(1)
    .map((cut, place) => arithmetic('*', compare(face, '>=', number(cut)), number(cut - faces[place])));
  return steps.reduce(plus, ONE);
}

function poolOf(lowering: Lowering, source: Source, holder?: Local): Pool {
  if ('pool' in source) return source.pool;
  const { writer } = lowering;
  const handful = source.take();
  const { count, selected, shift } = handful;
  const { select } = source.dice;
  const faces = holder && lowering.mode === 'exact' ? facesToldApart(holder, source.dice) : undefined;
  const isCoarse = faces !== undefined && faces.length <= MOST_RUNS_OF_FACES;
  const row = handful.rollSorted(count, true, (face) =>
    isCoarse ? roundDown(writer.hold(face), faces) : face,
  );
  const size = writer.hold(select?.keep ? selected : minus(count, selected));
  const from = !select || select.keep === select.highest ? ZERO : writer.hold(minus(count, size));
  writer.note(() => ({ kind: 'pool', text: textAt(handful.span) }));
  return { row, from, size, shift };
}

export function lowerPool(lowering: Lowering, holder: Local, term: Term, frame: Frame): Pool {
  return poolOf(lowering, sourceOf(lowering, term, frame), holder);
}

function dieOf({ row, from, shift }: Pool, place: Expression): Expression {
  return plus(item(row, plus(from, place)), shift);
}

function addUp(
  lowering: Lowering,
  pool: Pool,
  { span }: Term,
  worth: (die: Expression) => Expression,
): Expression {
  const { writer } = lowering;
  const total = writer.variable('a total', ZERO);
  lowering.loops.count(ZERO, minus(pool.size, ONE), span, (place) => {
    writer.grow(2, span);
    writer.set(total, writer.checked('+', read(total), worth(writer.hold(dieOf(pool, place))), span));
  });
  return noteRoll(writer, span, writer.settled(total));
}

export function lowerSum(lowering: Lowering, term: TermOf<'sum'>, frame: Frame): Expression {
  const source = sourceOf(lowering, term.pool, frame);
  if ('take' in source) return noteRoll(lowering.writer, term.span, source.take().total());
  return addUp(lowering, source.pool, term, (die) => die);
}

/** Whether a term plainly rolls and changes nothing, so that it may be worked out before the dice. */
function onlyReads(term: Term): boolean {
  if (term.is === 'arithmetic') return onlyReads(term.left) && onlyReads(term.right);
  if (term.is === 'local') return term.local.type !== 'dice';
  if (term.is === 'state') return term.indexes.every(onlyReads);
  return constantOf(term) !== undefined;
}

export function lowerCount(lowering: Lowering, term: TermOf<'count'>, frame: Frame): Expression {
  const { writer } = lowering;
  const source = sourceOf(lowering, term.pool, frame);
  const test = (): ((die: Expression) => Expression) => {
    const low = writer.hold(lowerTerm(lowering, term.low, frame));
    const high = term.high === term.low ? low : writer.hold(lowerTerm(lowering, term.high, frame));
    return (die) => between(die, low, high);
  };
  if ('pool' in source || source.dice.select || ![term.low, term.high].every(onlyReads))
    return addUp(lowering, poolOf(lowering, source), term, test());
  const handful = source.take();
  const counts = test();
  const total = writer.variable('a count', ZERO);
  handful.rollEach((face) =>
    writer.set(total, plus(read(total), counts(writer.hold(plus(face, handful.shift))))),
  );
  return noteRoll(writer, term.span, writer.settled(total));
}

export function lowerRank(lowering: Lowering, term: TermOf<'rank'>, frame: Frame): Expression {
  const { writer } = lowering;
  const source = sourceOf(lowering, term.pool, frame);
  if ('take' in source && !source.dice.select && term.place.is === 'constant' && term.place.value === 1) {
    const select = { keep: true, highest: term.highest, amount: term.place };
    return noteRoll(writer, term.span, source.take({ ...source.dice, select }).total());
  }
  const pool = poolOf(lowering, source);
  const place = writer.hold(lowerTerm(lowering, term.place, frame));
  const die = (): Expression => dieOf(pool, term.highest ? minus(place, ONE) : minus(pool.size, place));
  return noteRoll(
    writer,
    term.span,
    writer.either(between(place, ONE, pool.size), die, () => ZERO),
  );
}
