import { CellRanges } from './cell-ranges.js';

/** What one path through some code changed: each cell, then the two ends of its range after the path. */
export type Path = number[];

/** The range of each cell at one place in the code. Changes can be taken back, so a branch costs only what it changes. */
export class RangeEnvironment {
  private readonly ranges: CellRanges;
  /** Each change so far, up to `changes`: its cell, then the two ends of the range before it. */
  private readonly trail: number[] = [];
  private changes = 0;
  /** For counting cells within one call. It is all zeros between calls. */
  private readonly counts: Int32Array;
  private readonly joined: CellRanges;

  /** `bounds` hold all that is ever written to each cell. A local holds nothing until it is written; any other cell may hold any of that. */
  constructor(
    private readonly bounds: CellRanges,
    isLocal: Uint8Array,
  ) {
    const { length } = isLocal;
    this.ranges = new CellRanges(length);
    for (let cell = 0; cell < length; cell++)
      if (!isLocal[cell]) this.ranges.set(cell, bounds.low[cell], bounds.high[cell]);
    this.counts = new Int32Array(length);
    this.joined = new CellRanges(length);
  }

  low(cell: number): number {
    return (this.ranges.isEmpty(cell) ? this.bounds : this.ranges).low[cell];
  }

  high(cell: number): number {
    return (this.ranges.isEmpty(cell) ? this.bounds : this.ranges).high[cell];
  }

  set(cell: number, low: number, high: number): void {
    const { ranges, trail } = this;
    if (ranges.low[cell] === low && ranges.high[cell] === high) return;
    trail[this.changes++] = cell;
    trail[this.changes++] = ranges.low[cell];
    trail[this.changes++] = ranges.high[cell];
    ranges.set(cell, low, high);
  }

  /** The cell may have kept its value, or taken one in this range. */
  widen(cell: number, low: number, high: number): void {
    this.set(cell, Math.min(low, this.ranges.low[cell]), Math.max(high, this.ranges.high[cell]));
  }

  /** Knows no more of the cell than what is ever written to it. */
  lose(cell: number): void {
    this.set(cell, this.bounds.low[cell], this.bounds.high[cell]);
  }

  mark(): number {
    return this.changes;
  }

  pathSince(mark: number): Path {
    const { counts, trail, ranges } = this;
    const path: Path = [];
    for (let at = mark; at < this.changes; at += 3) {
      const cell = trail[at];
      if (counts[cell]++ === 0) path.push(cell, ranges.low[cell], ranges.high[cell]);
    }
    for (let at = 0; at < path.length; at += 3) counts[path[at]] = 0;
    return path;
  }

  undo(mark: number): void {
    const { trail } = this;
    for (let at = this.changes - 3; at >= mark; at -= 3)
      this.ranges.set(trail[at], trail[at + 1], trail[at + 2]);
    this.changes = mark;
  }

  /** Goes on from where any of these paths, which all began here, may have ended. */
  join(paths: Path[]): void {
    const { counts, joined } = this;
    for (const path of paths) {
      for (let at = 0; at < path.length; at += 3) {
        if (counts[path[at]]++ > 0) joined.widen(path[at], path[at + 1], path[at + 2]);
        else joined.set(path[at], path[at + 1], path[at + 2]);
      }
    }
    for (const path of paths) {
      for (let at = 0; at < path.length; at += 3) {
        const cell = path[at];
        if (counts[cell] === paths.length) this.set(cell, joined.low[cell], joined.high[cell]);
        else if (counts[cell] > 0) this.widen(cell, joined.low[cell], joined.high[cell]);
        counts[cell] = 0;
      }
    }
  }
}
