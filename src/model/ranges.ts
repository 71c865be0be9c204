// The ranges of a model's comparisons and expressions.
import { EMPTY, isEmpty, overlap, rangeOfArithmetic, union } from '../language/intervals.js';
import { isComparator, opposite } from './builders.js';
import type { Arithmetic, Comparison, Expression, Range } from './model.js';
import { eachCellOf, operandsOf } from './walk.js';

/** The values in `left` for which `left op right` can hold. */
export function satisfying(left: Range, op: Comparison, right: Range): Range {
  const low = right[0];
  const high = right[1];
  switch (op) {
    case '==':
      return overlap(left, right);
    case '!=':
      return low === high ? [left[0] + Number(left[0] === low), left[1] - Number(left[1] === low)] : left;
    case '<':
    case '<=':
      return overlap(left, [-Infinity, op === '<' ? high - 1 : high]);
    default:
      return overlap(left, [op === '>' ? low + 1 : low, Infinity]);
  }
}

/** Whether `left op right` holds for any values in their ranges, which are given by their ends. */
export function canHold(
  low: number,
  high: number,
  op: Comparison,
  rightLow: number,
  rightHigh: number,
): boolean {
  switch (op) {
    case '==':
      return low <= rightHigh && high >= rightLow;
    case '!=':
      return low < rightHigh || high > rightLow;
    case '<':
      return low < rightHigh;
    case '<=':
      return low <= rightHigh;
    case '>':
      return high > rightLow;
    case '>=':
      return high >= rightLow;
  }
}

/** What an operator can give, whichever values in its operands' ranges it gets. */
export function rangeOfOperation(op: Arithmetic | Comparison, left: Range, right: Range): Range {
  if (!isComparator(op)) return rangeOfArithmetic(op, left, right);
  if (isEmpty(left)) return [1, 0];
  return [
    Number(!canHold(left[0], left[1], opposite(op), right[0], right[1])),
    Number(canHold(left[0], left[1], op, right[0], right[1])),
  ];
}

/** Of the values that an index in this range reaches. An index outside the table stands only in code that never runs. */
export function rangeOfLookup(values: number[], [low, high]: Range): Range {
  const first = Math.max(0, Math.min(low, values.length - 1));
  const range: Range = [values[first], values[first]];
  for (let index = first + 1; index <= Math.min(high, values.length - 1); index++) {
    if (values[index] < range[0]) range[0] = values[index];
    if (values[index] > range[1]) range[1] = values[index];
  }
  return range;
}

/** What an expression can give, whichever way its conditions go. `visit` is told of every part. */
export function rangeOfExpression(
  expression: Expression,
  rangeOfCell: (cell: number) => Range,
  visit?: (part: Expression, range: Range) => void,
): Range {
  const [first, second, third] = operandsOf(expression).map((part) =>
    rangeOfExpression(part, rangeOfCell, visit),
  );
  const { op } = expression;
  let range = EMPTY;
  if (op === 'number') range = [expression.value, expression.value];
  else if (op === 'cell' || op === 'item')
    eachCellOf(expression, (cell) => (range = union(range, rangeOfCell(cell))));
  else if (op === 'lookup') range = rangeOfLookup(expression.values, first);
  else if (op === 'not') range = rangeOfOperation('==', first, [0, 0]);
  else if (op === 'choose') range = union(second, third);
  else range = rangeOfOperation(op === 'and' ? 'min' : op === 'or' ? 'max' : op, first, second);
  visit?.(expression, range);
  return range;
}
