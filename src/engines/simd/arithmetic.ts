// Whole-number arithmetic on vectors. Nothing here traps on a zero divisor, which idle lanes may hold.
import type { Expression, Range } from '../../model/model.js';
import { powerOfTwo } from '../numbers.js';
import type { Code } from './instructions.js';
import {
  add,
  and,
  andNot,
  doubles,
  equal,
  highProduct,
  max,
  min,
  multiply,
  multiplyShort,
  shiftLeft,
  shiftSigned,
  shiftUnsigned,
  shuffle,
  singles,
  subtract,
  xor,
} from './instructions.js';
import type { Scope } from './scope.js';

export type Calculation = Extract<Expression, { fault?: number }>;

const LOWEST = -(2 ** 31);
const ANY: Range = [LOWEST, 2 ** 31 - 1];
const SHORT = 2 ** 15;
/** Adding 1.5 * 2^23 to a whole single, or 1.5 * 2^52 to a whole double, leaves it in the low bits. These are their bits. */
const SINGLE_SHIFTER = 0x4b400000;
const DOUBLE_SHIFTER = [0, 0x43380000, 0, 0x43380000];
const MOST_IN_SINGLES = 2 ** 22 - 1;

function within([low, high]: Range, lowest: number, highest: number): boolean {
  return low >= lowest && high <= highest;
}

function rangesOf(scope: Scope, node: Calculation): Range[] {
  return [node.left, node.right].map((side, place) => {
    if (side.op === 'number') return [side.value, side.value];
    return node.ranges?.[place] ?? (side.op === 'cell' ? scope.program.model.cells[side.cell].range : ANY);
  });
}

function product(left: Code, right: Code, [first, second]: Range[]): Code {
  const bits = (range: Range): number | undefined =>
    range[0] === range[1] ? powerOfTwo(range[0]) : undefined;
  if (bits(first) !== undefined) return shiftLeft(right, bits(first)!);
  if (bits(second) !== undefined) return shiftLeft(left, bits(second)!);
  return (within(first, 0, SHORT - 1) && within(second, 0, SHORT - 1) ? multiplyShort : multiply)(
    left,
    right,
  );
}

/** Multiplies by a scaled reciprocal, if one is exact over the whole range and the product fits in a word. */
function byReciprocal(scope: Scope, value: Code, [low, high]: Range, divisor: number): Code | undefined {
  const lift = Math.max(0, Math.ceil(-low / divisor));
  const most = high + lift * divisor;
  for (let bits = 0; bits < 32; bits++) {
    const reciprocal = Math.ceil(2 ** bits / divisor);
    if (most * reciprocal >= 2 ** 32) break;
    if (most * (reciprocal * divisor - 2 ** bits) >= 2 ** bits) continue;
    const lifted = lift === 0 ? value : add(value, scope.number(lift * divisor));
    const scaled = product(lifted, scope.number(reciprocal), [
      [0, most],
      [reciprocal, reciprocal],
    ]);
    return lift === 0
      ? shiftUnsigned(scaled, bits)
      : subtract(shiftUnsigned(scaled, bits), scope.number(lift));
  }
  return undefined;
}

/** The low words of the quotients, rounded down. `left` gives the two doubles of one half of a vector. */
export function inDoubles(scope: Scope, left: (half: (vector: Code) => Code) => Code, right: Code): Code {
  const halves = [
    (vector: Code) => doubles.of(vector),
    (vector: Code) => doubles.of(shuffle(vector, vector, [2, 3, 2, 3])),
  ];
  const [low, high] = halves.map((half) =>
    doubles.add(
      doubles.floor(doubles.divide(left(half), half(right))),
      scope.program.memory.vector(DOUBLE_SHIFTER),
    ),
  );
  return shuffle(low, high, [0, 2, 4, 6]);
}

function quotient(scope: Scope, left: Code, right: Code, ranges: Range[]): Code {
  const [divisor, highest] = ranges[1];
  if (divisor === highest && divisor > 0) {
    const bits = powerOfTwo(divisor);
    const code = bits === undefined ? byReciprocal(scope, left, ranges[0], divisor) : shiftSigned(left, bits);
    if (code !== undefined) return code;
  }
  if (!ranges.every((range) => within(range, -MOST_IN_SINGLES, MOST_IN_SINGLES)))
    return inDoubles(scope, (half) => half(left), right);
  const whole = singles.floor(singles.divide(singles.of(left), singles.of(right)));
  return subtract(singles.add(whole, scope.number(SINGLE_SHIFTER)), scope.number(SINGLE_SHIFTER));
}

function remainder(scope: Scope, left: Code, right: Code, ranges: Range[]): Code {
  const [divisor, highest] = ranges[1];
  if (divisor === highest && powerOfTwo(divisor) !== undefined) return and(left, scope.number(divisor - 1));
  // With a positive divisor, the quotient lies between the dividend and 0.
  const size: Range = divisor > 0 ? [Math.min(0, ranges[0][0]), Math.max(0, ranges[0][1])] : ANY;
  return subtract(left, product(quotient(scope, left, right, ranges), right, [size, ranges[1]]));
}

/** The top bit is set in the lanes whose result does not fit. */
function overflow(scope: Scope, node: Calculation, left: Code, right: Code, result: Code): Code | undefined {
  switch (node.op) {
    case '+':
      return and(xor(left, result), xor(right, result));
    case '-':
      return and(xor(left, right), xor(left, result));
    case '*':
      return andNot(scope.number(-1), equal(highProduct(left, right, 'signed'), shiftSigned(result, 31)));
    case '/':
      return and(equal(left, scope.number(LOWEST)), equal(right, scope.number(-1)));
    default:
      return undefined;
  }
}

export function calculation(scope: Scope, node: Calculation, operands: Code[], mask: Code): Code {
  const { routine } = scope;
  const reused = node.fault !== undefined || node.op === '/' || node.op === 'mod';
  const [left, right] = reused ? operands.map((operand) => routine.keep(operand)) : operands;
  const code = {
    '+': () => add(left, right),
    '-': () => subtract(left, right),
    '*': () => product(left, right, rangesOf(scope, node)),
    '/': () => quotient(scope, left, right, rangesOf(scope, node)),
    mod: () => remainder(scope, left, right, rangesOf(scope, node)),
    min: () => min(left, right),
    max: () => max(left, right),
  }[node.op]();
  if (node.fault === undefined) return code;
  const result = routine.keep(code);
  const wrong = overflow(scope, node, left, right, result);
  if (wrong !== undefined) routine.failIfAny(and(wrong, mask));
  return result;
}
