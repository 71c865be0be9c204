// What each cell is known to hold, at the place in the code that is being simplified.
//
// A row has two marks, which are kept as if they were cells past the last. One changes with every write to the row, and
// names the values of its items. The other changes with every indexed write, and dates what is known of its cells.
import { choose, compare, number, read, type Row } from '../../../model/builders.js';
import { ANY, type Cell, type Expression, type Range } from '../../../model/model.js';
import type { Value, Values } from './values.js';

/** The cells of a longer row are not looked at one by one. */
const LONGEST_SEEN = 64;

export class KnownCells {
  /** Every cell and mark that has been written or forgotten, in order. */
  readonly written: number[] = [];
  private readonly held: (Value | undefined)[];
  private readonly dates: (Value | undefined)[];
  private readonly count: number;

  constructor(
    /** See `rowsOf`. */
    private readonly rows: Map<number, number>,
    private readonly cells: Cell[],
    private readonly values: Values,
  ) {
    this.count = cells.length;
    this.held = Array<Value | undefined>(3 * this.count).fill(undefined);
    this.dates = Array<Value | undefined>(this.count).fill(undefined);
  }

  isMark(cell: number): boolean {
    return cell >= this.count;
  }

  /** Whether it is a local of which nothing is known here, so that there is nothing to forget. */
  isUnseen(cell: number): boolean {
    return (
      !this.held[cell] && !this.isMark(cell) && this.cells[cell].role === 'local' && !this.rows.has(cell)
    );
  }

  valueOf(cell: number): Value {
    const known = this.peek(cell);
    if (known) return known;
    const date = this.dateOf(cell);
    if (date) return this.values.named(`${date.id}#${cell}`, () => this.cells[cell].range, cell);
    // What a local held is not kept beyond this branch, since its writes in others may go unrecorded.
    if (this.isUnseen(cell)) this.hold(cell, this.fresh(cell));
    else this.held[cell] = this.fresh(cell);
    return this.peek(cell)!;
  }

  /** The same, if it has been read or written since its row last changed. */
  peek(cell: number): Value | undefined {
    const value = this.held[cell];
    return value && (this.isMark(cell) || this.dates[cell] === this.dateOf(cell))
      ? this.values.now(value)
      : undefined;
  }

  holderOf(value: Value): number | undefined {
    const { holder } = value;
    if (holder < 0) return undefined;
    return (this.rows.has(holder) ? this.valueOf(holder) : this.peek(holder)) === value ? holder : undefined;
  }

  item(row: Row, index: Value): Value {
    const onlyValue = (offset: number): number => {
      const [low, high] = offset >= 0 && offset < row.length ? this.cells[row.cell + offset].range : ANY;
      return low === high ? low : NaN;
    };
    const range = (): Range | undefined => {
      const ranges = this.rangesOf(row);
      return ranges && [Math.min(...ranges.map(([low]) => low)), Math.max(...ranges.map(([, high]) => high))];
    };
    return this.values.tabulated([index], onlyValue) ?? this.values.named(this.keyOf(row, index), range);
  }

  /** An item as a choice between a cell and a table, if just one of the cells that it may be ever varies. */
  asChoice(item: Expression & { op: 'item' }, { base, entries }: Value): Expression | undefined {
    const ranges = base && this.rangesOf(item);
    if (!ranges) return undefined;
    const varies = (offset: number, at: number): boolean =>
      (base.possible & (1 << at)) !== 0 && ranges[offset]?.[0] !== ranges[offset]?.[1];
    const [offset, ...others] = new Set(entries.filter(varies));
    if (offset === undefined || others.length > 0) return undefined;
    const table: Expression = { op: 'lookup', values: ranges.map(([low]) => low), index: item.index };
    return choose(compare(item.index, '==', number(offset)), read(item.cell + offset), table);
  }

  write(cell: number, value?: Value): void {
    const first = this.rows.get(cell);
    if (first !== undefined) this.put(this.count + first);
    this.put(cell, value);
  }

  store(row: Row, index: Value, value: Value): void {
    this.forget(row);
    const item = this.values.named(this.keyOf(row, index), () => undefined);
    this.values.learn(item, 'same', value);
  }

  forget({ cell: start, length }: Row): void {
    let forgotten: number | undefined;
    for (let cell = start; cell < start + length; cell++) {
      const first = this.rows.get(cell);
      if (first === undefined) this.put(cell);
      else if (first !== forgotten) for (const marks of [1, 2]) this.put(marks * this.count + first);
      // The rest of a row goes with its first cell.
      if (first !== undefined && first === this.rows.get(start + length - 1)) return;
      forgotten = first;
    }
  }

  /** Without a value, nothing is known of it any more. */
  put(cell: number, value = this.fresh(cell)): void {
    this.hold(cell, value);
    this.written.push(cell);
  }

  private hold(cell: number, value: Value): void {
    const { values } = this;
    const date = this.dateOf(cell);
    if (!this.isMark(cell) && this.holderOf(value) === undefined) values.learn(value, 'holder', cell);
    if (date) values.learn(this.dates, cell, date);
    values.learn(this.held, cell, value);
  }

  private dateOf(cell: number): Value | undefined {
    const first = this.rows.get(cell);
    return first === undefined ? undefined : this.valueOf(2 * this.count + first);
  }

  private keyOf({ cell, length }: Row, index: Value): string {
    return `${this.valueOf(this.count + this.rows.get(cell)!).id}[${cell},${length},${index.id}]`;
  }

  private rangesOf({ cell, length }: Row): Range[] | undefined {
    return length > LONGEST_SEEN
      ? undefined
      : this.cells.slice(cell, cell + length).map(({ range }) => range);
  }

  private fresh(cell: number): Value {
    const value = this.values.opaque(this.isMark(cell) ? ANY : this.cells[cell].range);
    if (!this.isMark(cell)) value.holder = cell;
    return value;
  }
}
