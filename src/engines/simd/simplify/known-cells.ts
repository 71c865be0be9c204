// What each cell is known to hold, at the place in the code that is being simplified.
import { choose, compare, number, read, type Row } from '../../../model/builders.js';
import { ANY, type Cell, type Expression, type Range } from '../../../model/model.js';
import type { Value, Values } from './values.js';

/** The cells of a longer row are not followed one by one. */
const LONGEST_FOLLOWED = 64;

export class KnownCells {
  /** Every cell that has been written or forgotten, in order. A row is there too, under a number past the last cell. */
  readonly written: number[] = [];
  /** A row's value stands for all that is in it. */
  private readonly held: (Value | undefined)[];
  private readonly lengths = new Map<number, number>();
  private readonly firstRow: number;

  constructor(
    private readonly rows: Map<number, number>,
    private readonly cells: Cell[],
    private readonly values: Values,
  ) {
    this.firstRow = cells.length;
    this.held = Array<Value | undefined>(2 * cells.length).fill(undefined);
    for (const first of rows.values()) this.lengths.set(first, (this.lengths.get(first) ?? 0) + 1);
  }

  isRow(cell: number): boolean {
    return cell >= this.firstRow;
  }

  valueOf(cell: number): Value {
    return this.values.now(this.isFollowed(cell) ? this.entry(cell) : this.fresh(cell));
  }

  /** The same, if anything is known of it. A row is given as in `written`. */
  peek(cell: number): Value | undefined {
    const value = this.held[cell];
    return value && this.values.now(value);
  }

  /** Whether it is a local of which nothing is known here, so that there is nothing to forget. */
  isUnseen(cell: number): boolean {
    return !this.isRow(cell) && !this.held[cell] && this.cells[cell].role === 'local' && !this.rows.has(cell);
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

  /** An item as a choice between a cell and a table, if just one of the cells that it may be ever varies. */
  asChoice(
    { cell, length, index }: Expression & { op: 'item' },
    { base, entries }: Value,
  ): Expression | undefined {
    if (!base || length > LONGEST_FOLLOWED) return undefined;
    const ranges = this.cells.slice(cell, cell + length).map(({ range }) => range);
    const possible = new Set(entries.filter((_, at) => base.possible & (1 << at)));
    const varying = [...ranges.keys()].filter(
      (offset) => possible.has(offset) && ranges[offset][0] !== ranges[offset][1],
    );
    if (varying.length !== 1) return undefined;
    const others: Expression = { op: 'lookup', values: ranges.map(([low]) => low), index };
    return choose(compare(index, '==', number(varying[0])), read(cell + varying[0]), others);
  }

  write(cell: number, value = this.fresh(cell)): void {
    const first = this.rows.get(cell);
    if (first !== undefined) this.put(this.firstRow + first);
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
    if (!this.isRow(cell) && this.holderOf(value) === undefined) values.learn(value, 'holder', cell);
    values.learn(this.held, cell, value);
    this.written.push(cell);
  }

  private keyOf({ cell, length }: Row, index: Value): string {
    return `${this.entry(this.firstRow + this.rows.get(cell)!).id}[${cell},${length},${index.id}]`;
  }

  /**
   * A value that is made here stands for what the cell held as its part of the model began. That is not so of a local,
   * whose writes in earlier branches may have gone unrecorded.
   */
  private entry(cell: number): Value {
    if (this.isUnseen(cell)) this.values.learn(this.held, cell, this.fresh(cell));
    return (this.held[cell] ??= this.fresh(cell));
  }

  private fresh(cell: number): Value {
    const value = this.values.opaque(this.isRow(cell) ? ANY : this.cells[cell].range);
    value.holder = cell;
    return value;
  }

  private isFollowed(cell: number): boolean {
    const first = this.rows.get(cell);
    return first === undefined || this.lengths.get(first)! <= LONGEST_FOLLOWED;
  }
}
