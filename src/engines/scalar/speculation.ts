// What is quicker to work out, whether it is needed or not, than a branch is to guess. Dice make most branches guesswork.
import type { Cell, Expression, Statement } from '../../model/model.js';

const DEEPEST = 3;

/** Moves the constant of an index such as `slot - 4` to the start of its row, in words, if that stays an address. */
export function withoutShift(index: Expression, first: number): { rest: Expression; start: number } {
  if (index.op === '-' && index.fault === undefined && index.right.op === 'number') {
    const shift = index.right.value;
    if (shift >= 0 && shift <= first) return { rest: index.left, start: first - shift };
  }
  return { rest: index, start: first };
}

/** Where it is not needed, its index may be 0 or anything that its cell ever holds. It must still be some cell. */
function isAlwaysInMemory({ cell, index }: Expression & { op: 'item' }, cells: Cell[]): boolean {
  const { rest, start } = withoutShift(index, cell);
  if (rest.op !== 'cell') return false;
  const [low, high] = cells[rest.cell].range;
  return low >= 0 && start + high < cells.length;
}

/** Whether it is light, and cannot fail where it is not needed. */
export function isPlain(node: Expression, cells: Cell[], depth = DEEPEST): boolean {
  const within = (part: Expression): boolean => depth > 0 && isPlain(part, cells, depth - 1);
  switch (node.op) {
    case 'number':
    case 'cell':
      return true;
    case 'item':
      return isAlwaysInMemory(node, cells);
    case 'not':
      return isPlain(node.value, cells, depth);
    case 'choose':
      return within(node.condition) && within(node.yes) && within(node.no);
    case 'lookup':
    case '/':
    case 'mod':
      return false;
    default:
      return !('fault' in node) && within(node.left) && within(node.right);
  }
}

/** The one statement of a side, if it sets a cell to something plain. */
export function onlySet(
  [first, second]: Statement[],
  cells: Cell[],
): (Statement & { op: 'set' }) | undefined {
  return first?.op === 'set' && !second && isPlain(first.value, cells) ? first : undefined;
}
