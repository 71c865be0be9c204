import { LEAST, MOST } from '../../language/arithmetic.js';
import type { Cell } from '../model.js';

/** A range for each cell of a model. It is empty where its low end is above its high one. */
export class CellRanges {
  readonly low: Int32Array;
  readonly high: Int32Array;

  /** They are all empty at first. */
  constructor(length: number) {
    this.low = new Int32Array(length).fill(MOST);
    this.high = new Int32Array(length).fill(LEAST);
  }

  static of(cells: Cell[]): CellRanges {
    const ranges = new CellRanges(cells.length);
    for (let cell = 0; cell < cells.length; cell++)
      ranges.set(cell, cells[cell].range[0], cells[cell].range[1]);
    return ranges;
  }

  set(cell: number, low: number, high: number): void {
    this.low[cell] = low;
    this.high[cell] = high;
  }

  widen(cell: number, low: number, high: number): void {
    if (low < this.low[cell]) this.low[cell] = low;
    if (high > this.high[cell]) this.high[cell] = high;
  }

  isEmpty(cell: number): boolean {
    return this.low[cell] > this.high[cell];
  }

  /** The same cells, with these ranges. */
  applyTo(cells: Cell[]): Cell[] {
    return cells.map((cell, index): Cell => {
      const [low, high] = [this.low[index], this.high[index]];
      const isSame = low === cell.range[0] && high === cell.range[1];
      return isSame ? cell : { name: cell.name, role: cell.role, range: [low, high], tag: cell.tag };
    });
  }
}
