// What can be told of a value as it is written, from the declared ranges of cells and from what held values are made of.
// A branch that this rules out is never lowered, and so neither takes time nor counts toward the limit on size.
import { FigureCache, guarded } from '../../language/inputs.js';
import { isEmpty, overlap, union, type Range } from '../../language/intervals.js';
import { known } from '../builders.js';
import { ANY, FLAG, type Cell, type Expression } from '../model.js';
import { rangeOfLookup, rangeOfOperation } from '../ranges.js';
import { mayFault } from '../walk.js';

export class StaticRanges {
  /** For a cell that keeps its value: two expressions that it lies between. */
  private readonly bounds = new Map<number, [Expression, Expression]>();
  private readonly found = new FigureCache<object, Range>();

  constructor(private readonly cells: Cell[]) {}

  define(cell: number, low: Expression, high = low): void {
    this.bounds.set(cell, [low, high]);
  }

  /** The value of a condition, if it can have only one and working it out cannot fail. */
  decide(condition: Expression): number | undefined {
    return guarded(() => {
      const range = this.of(condition);
      return range[0] === range[1] && !mayFault(condition) ? range[0] : undefined;
    });
  }

  /** Every value that it can have, if it only chooses among constants, as one that differs by role does. */
  choicesOf(expression: Expression): Set<number> | undefined {
    if (expression.op === 'cell') {
      const [low, high] = this.bounds.get(expression.cell) ?? [];
      return low && low === high ? this.choicesOf(low) : undefined;
    }
    if (expression.op === 'lookup') return new Set(expression.values);
    if (expression.op !== 'choose')
      return known(expression) === undefined ? undefined : new Set([known(expression)!]);
    const yes = this.choicesOf(expression.yes);
    const no = yes && this.choicesOf(expression.no);
    return no && new Set([...yes, ...no]);
  }

  private of(expression: Expression): Range {
    switch (expression.op) {
      case 'number':
        // A value that is marked with its param stands for any that the param might have.
        return expression.param === undefined ? [expression.value, expression.value] : ANY;
      case 'cell': {
        const bounds = this.bounds.get(expression.cell);
        if (!bounds) return this.cells[expression.cell].range;
        const [low, high] = bounds;
        return this.found.get(bounds, () =>
          low === high ? this.of(low) : union(this.of(low), this.of(high)),
        );
      }
      case 'item':
        return ANY;
      case 'lookup':
        return rangeOfLookup(expression.values, this.of(expression.index));
      case 'not':
        return rangeOfOperation('==', this.of(expression.value), [0, 0]);
      case 'choose':
        return union(this.of(expression.yes), this.of(expression.no));
      case 'and':
      case 'or': {
        const [left, right] = [expression.left, expression.right].map((side) => overlap(this.of(side), FLAG));
        return rangeOfOperation(expression.op === 'and' ? 'min' : 'max', left, right);
      }
      default: {
        const range = rangeOfOperation(expression.op, this.of(expression.left), this.of(expression.right));
        const fitting = overlap(range, ANY);
        return isEmpty(fitting) ? ANY : fitting;
      }
    }
  }
}
