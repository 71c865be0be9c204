// Where everything is kept. A column holds one word for each character of the batch, so a lane is known by one offset
// in every column, and a vector by that of its first lane.
import { FATE, OVER, TIME, type Model } from '../../model/model.js';
import type { LiveIntervals } from './analysis/live-intervals.js';
import type { Uniformity } from './analysis/uniformity.js';
import { LANES, VECTOR_BYTES, WORD_BYTES } from '../wasm/instructions.js';

/** Offsets of lanes or of vectors, from the address `start` up to the one kept at `end`. */
export interface List {
  start: number;
  end: number;
}

/** The vectors in which some lane runs a piece of code, and the column that says which lanes do. */
export interface WorkList extends List {
  mask: number;
}

const LINE_BYTES = 64;
/** So many packed loops can lie within one another. */
export const SPARE_PARTS = 2;
/** A larger batch spreads the cost of starting each kernel, until its columns no longer fit the processor's cache. */
const BATCH = { fewest: 64, most: 2048, bytes: 2 * 1024 * 1024 };
/** A batch is also cut down until a column for every cell, locals too, would take no more than this. */
const MOST_BYTES = 16 * 1024 * 1024;

export class Memory {
  size = 0;
  readonly batchSize: number;
  /** A column has a part for the batch, and spare ones for the loops that are packed. */
  readonly partBytes: number;
  /** From one column to the next. It is not a power of two, or they would all compete for the same lines of cache. */
  readonly stride: number;
  /** The columns that move with a character: so many, from this address. */
  readonly carried: { start: number; count: number };
  /** The whole batch. Only the length of its list is kept, since that would hold every vector in order. */
  readonly present: WorkList;
  /** The same, less those who have ended in this tick. */
  readonly running: WorkList;
  /** The column of each character's index in the batch as it began. */
  readonly places: number;
  /** A column for each time series. */
  readonly levels: number[];
  /** Where a kernel leaves a uniform condition for the code that calls it. */
  readonly decision = this.allocate(WORD_BYTES);
  /** The offset of a lane that no character has. It is in no mask, and takes the writes of lanes that sit them out. */
  readonly spareLane: number;
  private readonly cells = new Map<number, number>();
  private readonly constants = new Map<number[], number>();
  private readonly numbers = new Map<number, number>();
  /** A row is here by its first cell. */
  private readonly numeric = new Set([TIME, FATE, OVER]);
  private readonly workLists: WorkList[] = [];

  constructor(
    { cells }: Model,
    private readonly live: LiveIntervals,
    private readonly uniformity: Uniformity,
    series: number,
    /** Where most of the work falls to a few of the batch, it is twice as large. */
    isMostlyRare: boolean,
  ) {
    cells.forEach(
      ({ range: [low, high] }, cell) =>
        (low < 0 || high > 1) && this.numeric.add(live.rows.get(cell) ?? cell),
    );
    const ascending = (cells: Iterable<number>): number[] => [...cells].sort((a, b) => a - b);
    const lasting = ascending(live.lasting).filter((cell) => !uniformity.isUniformCell(cell));
    const count = lasting.length + series + 2;
    const scale = isMostlyRare ? 2 : 1;
    const room = Math.min((scale * BATCH.bytes) / count, MOST_BYTES / cells.length);
    const fitting = 2 ** Math.floor(Math.log2(room / WORD_BYTES));
    this.batchSize = Math.max(BATCH.fewest, Math.min(scale * BATCH.most, fitting));
    this.partBytes = this.batchSize * WORD_BYTES + LINE_BYTES;
    this.spareLane = this.partBytes - VECTOR_BYTES;
    this.stride = (1 + SPARE_PARTS) * this.partBytes;
    this.present = { ...this.list(), mask: this.column() };
    this.carried = { start: this.size, count };
    this.running = { ...this.present, mask: this.column() };
    this.places = this.column();
    this.levels = Array.from({ length: series }, () => this.column());
    // The cells of a row must be next to one another.
    for (const cell of [...lasting, ...ascending(live.rows.keys()), ...live.lasting]) this.cell(cell);
  }

  allocate(bytes: number): number {
    const unit = bytes > VECTOR_BYTES ? LINE_BYTES : VECTOR_BYTES;
    const address = Math.ceil(this.size / unit) * unit;
    this.size = address + Math.ceil(bytes / unit) * unit;
    return address;
  }

  column(): number {
    return this.allocate(this.stride);
  }

  /** It has room for a vector past the last lane. */
  list(): List {
    return { end: this.allocate(WORD_BYTES), start: this.column() };
  }

  /** A column, or one vector for a uniform cell. */
  cell(cell: number): number {
    if (!this.cells.has(cell))
      this.cells.set(cell, this.uniformity.isUniformCell(cell) ? this.allocate(VECTOR_BYTES) : this.column());
    return this.cells.get(cell)!;
  }

  isColumn(cell: number): boolean {
    return !this.uniformity.isUniformCell(cell);
  }

  /** Whether a cell is a flag that is kept as a mask, which saves an operation at most reads and writes. */
  holdsMask(cell: number): boolean {
    return !this.numeric.has(this.live.rows.get(cell) ?? cell);
  }

  workList(index: number): WorkList {
    return (this.workLists[index] ??= { ...this.list(), mask: this.column() });
  }

  /** The address of some constant words. They are known by their array. */
  constant(words: number[]): number {
    if (!this.constants.has(words)) this.constants.set(words, this.allocate(words.length * WORD_BYTES));
    return this.constants.get(words)!;
  }

  /** The address of a vector with this in every lane. */
  number(value: number): number {
    if (!this.numbers.has(value)) this.numbers.set(value, this.constant(LANES.map(() => value)));
    return this.numbers.get(value)!;
  }

  writeConstants(memory: Int32Array): void {
    for (const [words, address] of this.constants) memory.set(words, address / WORD_BYTES);
  }
}
