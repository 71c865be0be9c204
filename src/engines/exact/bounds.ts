// Arithmetic on ranges: what an operator can give, whichever values in its operands' ranges it gets.
import { calculate, LEAST, MOST } from '../../language/arithmetic.js';
import type { Arithmetic, Comparison, Range } from '../../model/model.js';
import { union } from '../../model/ranges.js';

export function bounds(op: Arithmetic | Comparison, left: Range, right: Range): Range {
  if ((op === '/' || op === 'mod') && right[0] <= 0 && right[1] >= 0) return [LEAST, MOST + 1];
  const single = left[0] === left[1] && right[0] === right[1];
  if ((op === '==' || op === '!=') && !single && left[0] <= right[1] && right[0] <= left[1]) return [0, 1];
  if (op === 'mod') {
    const [low, high] = bounds('/', left, right);
    if (low !== high || right[0] !== right[1]) return union([0, 0], right);
  }
  const corners = left.flatMap((a) => right.map((b) => calculate(op, a, b)));
  return [Math.min(...corners), Math.max(...corners)];
}
