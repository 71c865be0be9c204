// What can be known of a term before any character is run.
import { inFigures } from '../format/limits.js';
import { refuse } from '../format/problems.js';
import { calculate, fits, MOST } from './arithmetic.js';
import type { Domain, Param, Term } from './program.js';
import { showDomain } from './types.js';

export const OVERFLOW = `This number grew past ${inFigures(MOST)}, or below its negative.`;
export const ZERO_DIVISOR = 'This divides by zero.';

export function outsideDomain(domain: Domain): string {
  return `This index is outside ${showDomain(domain)}.`;
}

type Reader<T> = (term: Term, used?: Set<Param>) => T;

/** Params may refer to each other many times over, so each one's term is worked out once. */
function once<T>(read: Reader<T>): Reader<T> {
  const settled = new WeakMap<Term, { value: T; used: Set<Param> }>();
  return (term, used) => {
    let known = settled.get(term);
    if (!known) {
      const inner = new Set<Param>();
      settled.set(term, (known = { value: read(term, inner), used: inner }));
    }
    for (const param of known.used) used?.add(param);
    return known.value;
  };
}

const paramValue = once(constantOf);
const paramReach = once(reachOf);

/** Where constant indexes point among the values of something with `per`. */
export function offsetOf(per: Domain[], indexes: Term[], used?: Set<Param>): number | undefined {
  let offset = 0;
  for (const [place, domain] of per.entries()) {
    const index = constantOf(indexes[place], used);
    if (index === undefined) return undefined;
    if (index < domain.low || index >= domain.low + domain.size)
      refuse(outsideDomain(domain), indexes[place].span);
    offset = offset * domain.size + index - domain.low;
  }
  return offset;
}

/** The value of a term made only of figures and params, which are added to `used`. */
export function constantOf(term: Term, used?: Set<Param>): number | undefined {
  const of = (part: Term): number | undefined => constantOf(part, used);
  switch (term.is) {
    case 'constant':
      return term.value;
    case 'param': {
      used?.add(term.param);
      const offset = offsetOf(term.param.per, term.indexes, used);
      return offset === undefined ? undefined : paramValue(term.param.values[offset], used);
    }
    case 'arithmetic': {
      const [left, right] = [of(term.left), of(term.right)];
      if (left === undefined || right === undefined) return undefined;
      if (right === 0 && (term.op === '/' || term.op === 'mod')) refuse(ZERO_DIVISOR, term.span);
      const value = calculate(term.op, left, right);
      return fits(value) ? value : refuse(OVERFLOW, term.span);
    }
    case 'compare': {
      const values = term.operands.map(of);
      if (!values.every((value) => value !== undefined)) return undefined;
      return Number(term.operators.every((op, place) => calculate(op, values[place], values[place + 1])));
    }
    case 'and':
    case 'or': {
      const left = of(term.left);
      return left === Number(term.is === 'and') ? of(term.right) : left;
    }
    case 'not':
    case 'abs': {
      const value = of(term.value);
      return value === undefined ? undefined : term.is === 'not' ? 1 - value : Math.abs(value);
    }
    case 'choose': {
      const condition = of(term.condition);
      return condition === undefined ? undefined : of(condition ? term.yes : term.no);
    }
    default:
      return undefined;
  }
}

/** The lowest and highest results of a plain roll: fixed dice that do not explode, and arithmetic on them. */
export function reachOf(term: Term, used?: Set<Param>): [number, number] | undefined {
  if (term.is === 'param' && term.indexes.length === 0) {
    used?.add(term.param);
    return paramReach(term.param.values[0], used);
  }
  if (term.is === 'arithmetic' && term.op !== 'mod') {
    const [left, right] = [reachOf(term.left, used), reachOf(term.right, used)];
    if (!left || !right || (term.op === '/' && right[0] <= 0)) return undefined;
    const corners = left.flatMap((a) => right.map((b) => calculate(term.op, a, b)));
    return [Math.min(...corners), Math.max(...corners)];
  }
  if (term.is !== 'dice') {
    const value = constantOf(term, used);
    return value === undefined ? undefined : [value, value];
  }
  const { dice } = term;
  const [count, sides] = [constantOf(dice.count, used), constantOf(dice.sides, used)];
  const amount = dice.select ? constantOf(dice.select.amount, used) : 0;
  if (count === undefined || sides === undefined || amount === undefined || dice.explodes) return undefined;
  const kept = dice.select?.keep ? Math.min(count, amount) : Math.max(0, count - amount);
  const gone = dice.reroll?.once === false ? constantOf(dice.reroll.face, used) : undefined;
  const [low, high] = dice.fudge ? [-1, 1] : [1, sides];
  return [kept * (gone === low ? low + 1 : low), kept * (gone === high ? high - 1 : high)];
}
