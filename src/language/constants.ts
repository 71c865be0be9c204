// What can be known of a term before any character is run.
import { inFigures } from '../format/limits.js';
import { refuse } from '../format/problems.js';
import { calculate, fits, MOST } from './arithmetic.js';
import { FigureCache, guarded } from './inputs.js';
import { rangeOfArithmetic, type Range } from './intervals.js';
import type { Domain, Param, TypedExpression } from './program.js';
import type { DiceSpec } from './random.js';
import { showDomain } from './types.js';

export const OVERFLOW = `This number grew past ${inFigures(MOST)}, or below its negative.`;
export const ZERO_DIVISOR = 'This divides by zero.';

export function outsideDomain(domain: Domain): string {
  return `This index is outside ${showDomain(domain)}.`;
}

type ConstantReader<T> = (expression: TypedExpression, used?: Set<Param>) => T;

/** Params may refer to each other many times over, so each one's term is worked out once. */
function once<T>(read: ConstantReader<T>): ConstantReader<T> {
  const settled = new FigureCache<TypedExpression, { value: T; used: Set<Param> }>();
  return (expression, used) => {
    const known = settled.get(expression, () => {
      const inner = new Set<Param>();
      return { value: read(expression, inner), used: inner };
    });
    for (const param of known.used) used?.add(param);
    return known.value;
  };
}

const paramValue = once(constantOf);
const paramReach = once(reachOf);

/** Where constant indexes point among the values of something with `per`. */
export function offsetOf(per: Domain[], indexes: TypedExpression[], used?: Set<Param>): number | undefined {
  let offset = 0;
  for (const [position, domain] of per.entries()) {
    const index = constantOf(indexes[position], used);
    if (index === undefined) return undefined;
    if (index < domain.low || index >= domain.low + domain.size)
      refuse(outsideDomain(domain), indexes[position].span);
    offset = offset * domain.size + index - domain.low;
  }
  return offset;
}

/** The value of a term made only of figures and params, which are added to `used`. */
export function constantOf(expression: TypedExpression, used?: Set<Param>): number | undefined {
  const of = (part: TypedExpression): number | undefined => constantOf(part, used);
  switch (expression.is) {
    case 'constant':
      return expression.value;
    case 'param': {
      used?.add(expression.param);
      if (expression.param.differs || expression.of) return undefined;
      const offset = offsetOf(expression.param.per, expression.indexes, used);
      return offset === undefined ? undefined : paramValue(expression.param.values[offset], used);
    }
    case 'arithmetic': {
      const [left, right] = [of(expression.left), of(expression.right)];
      if (left === undefined || right === undefined) return undefined;
      if (right === 0 && (expression.op === '/' || expression.op === 'mod'))
        refuse(ZERO_DIVISOR, expression.span);
      const value = calculate(expression.op, left, right);
      return fits(value) ? value : refuse(OVERFLOW, expression.span);
    }
    case 'lookup': {
      const index = of(expression.index);
      return index === undefined ? undefined : expression.values[index];
    }
    case 'compare': {
      const values = expression.operands.map(of);
      if (!values.every((value) => value !== undefined)) return undefined;
      return Number(
        expression.operators.every((op, index) => calculate(op, values[index], values[index + 1])),
      );
    }
    case 'and':
    case 'or': {
      const left = of(expression.left);
      return left === Number(expression.is === 'and') ? of(expression.right) : left;
    }
    case 'not':
    case 'abs': {
      const value = of(expression.value);
      return value === undefined ? undefined : expression.is === 'not' ? 1 - value : Math.abs(value);
    }
    case 'choose': {
      const condition = of(expression.condition);
      return condition === undefined ? undefined : of(condition ? expression.yes : expression.no);
    }
    default:
      return undefined;
  }
}

/** Whether it is made only of figures and params. */
export function isFixed(expression: TypedExpression): boolean {
  return guarded(() => constantOf(expression) !== undefined);
}

/** The lowest and highest results of a plain roll: fixed dice that do not explode, and arithmetic on them. */
export function reachOf(expression: TypedExpression, used?: Set<Param>): Range | undefined {
  if (expression.is === 'param' && expression.indexes.length === 0) {
    used?.add(expression.param);
    if (expression.param.differs) return undefined;
    return paramReach(expression.param.values[0], used);
  }
  if (expression.is === 'arithmetic' && expression.op !== 'mod') {
    const [left, right] = [reachOf(expression.left, used), reachOf(expression.right, used)];
    if (!left || !right || (expression.op === '/' && right[0] <= 0)) return undefined;
    return rangeOfArithmetic(expression.op, left, right);
  }
  if (expression.is !== 'dice') {
    const value = constantOf(expression, used);
    return value === undefined ? undefined : [value, value];
  }
  const [kept, faces] = [keptOf(expression.dice, used), facesOf(expression.dice, used)];
  if (kept === undefined || !faces?.length) return undefined;
  return [kept * Math.min(...faces.flat()), kept * Math.max(...faces.flat())];
}

/** How many dice count toward the total, if that is fixed. */
export function keptOf({ count, selections }: DiceSpec, used?: Set<Param>): number | undefined {
  let kept = constantOf(count, used) ?? NaN;
  for (const { keep, amount } of selections) {
    const selected = Math.min(kept, constantOf(amount, used) ?? NaN);
    kept = keep ? selected : kept - selected;
  }
  return Number.isNaN(kept) ? undefined : kept;
}

/** The runs of faces that one die can end on, if it is fixed and does not explode. */
export function facesOf(dice: DiceSpec, used?: Set<Param>): Range[] | undefined {
  const of = (part: TypedExpression): number => constantOf(part, used) ?? NaN;
  let runs = dice.faces?.map((face) => [of(face), of(face)]) ?? [[1, of(dice.sides)]];
  const [min, max] = [dice.min ? of(dice.min) : -Infinity, dice.max ? of(dice.max) : Infinity];
  if (dice.explosion || [min, max, ...runs.flat()].some(Number.isNaN)) return undefined;
  for (const [from, to] of dice.rerolls
    .filter(({ once }) => !once)
    .map(({ low, high }) => [of(low), of(high)])) {
    if (!(from <= to)) continue;
    runs = runs
      .flatMap(([low, high]) => [
        [low, Math.min(high, from - 1)],
        [Math.max(low, to + 1), high],
      ])
      .filter(([low, high]) => low <= high);
  }
  const held = (face: number): number => Math.min(Math.max(face, min), max);
  return runs.map(([low, high]) => [held(low), held(high)]);
}
