// What each cell is known to hold, at the place in the code that is being simplified.
import type { Row } from '../../../model/builders.js';
import { ANY, type Cell, type Range } from '../../../model/model.js';
import type { Value, Values } from './values.js';

/** The cells of a longer row are not followed one by one. */
const LONGEST_FOLLOWED = 64;

export class KnownCells {
  /** Every cell that has been written or forgotten, in order. A row is there as the complement of its first cell. */
  readonly written: number[] = [];
  /** A row's value stands for all that is in it. */
  private readonly held: Record<number, Value> = {};
  private readonly members = new Map<number, number[]>();

  constructor(
    private readonly rows: Map<number, number>,
    private readonly cells: Cell[],
    private readonly values: Values,
  ) {
    for (const [cell, first] of this.rows) {
      if (cell === first) this.members.set(first, []);
      this.members.get(first)!.push(cell);
    }
  }

  valueOf(cell: number): Value {
    return this.values.now(this.isFollowed(cell) ? this.entry(cell) : this.fresh(cell));
  }

  /** The same, if anything is known of it. A row is given as in `written`. */
  peek(cell: number): Value | undefined {
    const value = this.held[cell];
    return value && this.values.now(value);
  }

  holderOf(value: Value): number | undefined {
    return value.holder >= 0 && this.peek(value.holder) === value ? value.holder : undefined;
  }

  item({ cell, length }: Row, index: Value): Value {
    const { cells, values } = this;
    const onlyValue = (offset: number): number => {
      const [low, high] = offset >= 0 && offset < length ? cells[cell + offset].range : ANY;
      return low === high ? low : NaN;
    };
    const range = (): Range | undefined => {
      if (length > LONGEST_FOLLOWED) return undefined;
      const ranges = cells.slice(cell, cell + length).map((each) => each.range);
      return [Math.min(...ranges.map(([low]) => low)), Math.max(...ranges.map(([, high]) => high))];
    };
    return values.tabulated([index], onlyValue) ?? values.named(this.keyOf({ cell, length }, index), range);
  }

  write(cell: number, value = this.fresh(cell)): void {
    const first = this.rows.get(cell);
    if (first !== undefined) this.put(~first, this.fresh(~first));
    if (this.isFollowed(cell)) this.put(cell, value);
  }

  store(row: Row, index: Value, value: Value): void {
    this.forget(row);
    const item = this.values.named(this.keyOf(row, index), () => undefined);
    this.values.learn(item, 'same', value);
  }

  forget({ cell, length }: Row): void {
    const first = this.rows.get(cell);
    const isLong = !this.isFollowed(cell) && this.rows.get(cell + length - 1) === first;
    for (let offset = 0; offset < (isLong ? 1 : length); offset++) this.write(cell + offset);
  }

  /** Without a value, nothing is known of it any more. A row is given as in `written`. */
  put(cell: number, value = this.fresh(cell)): void {
    const { values } = this;
    if (cell >= 0 && this.holderOf(value) === undefined) values.learn(value, 'holder', cell);
    values.learn(this.held, cell, value);
    this.written.push(cell);
  }

  private keyOf({ cell, length }: Row, index: Value): string {
    return `${this.entry(~this.rows.get(cell)!).id}[${cell},${length},${index.id}]`;
  }

  /** A value that is made here stands for what the cell held as its part of the model began. */
  private entry(cell: number): Value {
    return (this.held[cell] ??= this.fresh(cell));
  }

  private fresh(cell: number): Value {
    const value = this.values.opaque(cell < 0 ? ANY : this.cells[cell].range);
    value.holder = cell;
    return value;
  }

  private isFollowed(cell: number): boolean {
    const first = this.rows.get(cell);
    return first === undefined || this.members.get(first)!.length <= LONGEST_FOLLOWED;
  }
}
