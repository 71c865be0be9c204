// A large expression of one cell is worked out in advance, such as the row of a table that a d100 falls in.
import { calculate } from '../../language/arithmetic.js';
import type { Cell, Expression } from '../../model/model.js';
import { operandsOf, type Node } from '../../model/walk.js';
import { VECTOR_BYTES } from '../wasm/instructions.js';

export interface LookupTable {
  cell: number;
  /** The cell's value for the first of `values`. */
  low: number;
  values: number[];
}

/** Of a table that fits in one vector, a byte to each value, and of any other. */
const COSTS = { short: 3, long: 14 };
/** In nodes. A smaller expression is quicker to work out. */
const SMALLEST = { short: 6, long: 20 };
const MOST_VALUES = 4096;
/** Of nodes times values, for an expression that is not just a choice among its parts. */
const MOST_WORK = 200_000;

const [NO_CELL, SEVERAL] = [-1, -2];

export function isShort(values: number[]): boolean {
  return values.length <= VECTOR_BYTES && Math.max(...values) - Math.min(...values) < 256;
}

export function costOfTable(values: number[]): number {
  return isShort(values) ? COSTS.short : COSTS.long;
}

/** Nothing, if the node is not looked up. */
export function costOfLookup(node: Node, tables: Map<Expression, LookupTable>): number | undefined {
  const values = tables.get(node as Expression)?.values ?? (node.op === 'lookup' ? node.values : undefined);
  return values && costOfTable(values);
}

function valueAt(node: Expression, input: number): number {
  switch (node.op) {
    case 'number':
      return node.value;
    case 'cell':
    case 'item':
      return input;
    case 'lookup':
      return node.values[valueAt(node.index, input)] ?? 0;
    case 'not':
      return Number(!valueAt(node.value, input));
    case 'choose':
      return valueAt(valueAt(node.condition, input) ? node.yes : node.no, input);
    case 'and':
      return valueAt(node.left, input) && valueAt(node.right, input);
    case 'or':
      return valueAt(node.left, input) ? 1 : valueAt(node.right, input);
    default:
      // A value that the code around rules out may divide by 0. Nothing looks it up.
      return calculate(node.op, valueAt(node.left, input), valueAt(node.right, input)) | 0;
  }
}

/** Adds tables for the largest parts of the expression that are worth one. */
export function tabulate(whole: Expression, cells: Cell[], tables: Map<Expression, LookupTable>): void {
  interface Part {
    node: Expression;
    cell: number;
    size: number;
    /** The most nodes that one evaluation visits. */
    path: number;
  }
  const consider = ({ node, cell, size, path }: Part): void => {
    if (cell < 0 || size < SMALLEST.short) return;
    const [low, high] = cells[cell].range;
    const length = high - low + 1;
    if (length > (size < SMALLEST.long ? VECTOR_BYTES : MOST_VALUES) || length * path > MOST_WORK) return;
    const values = Array.from({ length }, (_, index) => valueAt(node, low + index));
    if (size >= SMALLEST.long || isShort(values)) tables.set(node, { cell, low, values });
  };
  const visit = (node: Expression): Part => {
    const parts = operandsOf(node).map(visit);
    const found = { node, cell: node.op === 'cell' ? node.cell : NO_CELL, size: 1, path: 1 };
    if (node.op === 'item' || ('fault' in node && node.fault !== undefined)) found.cell = SEVERAL;
    for (const { cell, size, path } of parts) {
      if (cell !== NO_CELL) found.cell = found.cell === NO_CELL || found.cell === cell ? cell : SEVERAL;
      found.size += size;
      found.path += path;
    }
    if (node.op === 'choose') found.path -= Math.min(parts[1].path, parts[2].path);
    if (found.cell === SEVERAL) parts.forEach(consider);
    return found;
  };
  consider(visit(whole));
}
