// The cells of four characters, within one kernel. A masked write is blended with the old value only when other lanes
// come to read it, so a branch that draws five dice blends its generator once, and most locals never reach memory.
import type { Row } from '../../model/builders.js';
import type { CodeInterval } from './analysis/live-intervals.js';
import type { Compilation } from './compilation.js';
import type { Alias, VectorValue } from './graph.js';
import type { Columns } from './columns.js';
import type { Predicate } from './predicate.js';
import type { Vectors } from './vectors.js';

/** A cell holds `value` in some lanes, and what `under` says in the others. At the bottom, it may be unwritten. */
interface Layer {
  lanes: Predicate;
  value: VectorValue | undefined;
  under: Layer | undefined;
}

/** An index outside the row stands only in code that no lane runs. */
function cellAt({ cell, length }: Row, index: number): number {
  return cell + Math.min(index >>> 0, length - 1);
}

export class CellVectors {
  private readonly layers = new Map<number, Layer>();
  private readonly changed = new Set<number>();

  constructor(
    private readonly compilation: Compilation,
    private readonly v: Vectors,
    private readonly columns: Columns,
    private readonly everyLane: Predicate,
    private readonly span: CodeInterval,
  ) {}

  read(cell: number, lanes: Predicate): VectorValue {
    const top = this.layerOf(cell);
    let layer = top;
    while (layer.lanes.isRuledOut()) layer = layer.under!;
    const flat = this.flatten(layer, lanes);
    if (layer === top) this.layers.set(cell, flat);
    return flat.value ?? this.v.none;
  }

  write(cell: number, value: VectorValue, lanes: Predicate): void {
    const { live, uniformity } = this.compilation;
    let under: Layer | undefined = this.layerOf(cell);
    if (under.value === value && under.lanes.includes(lanes)) return;
    this.changed.add(cell);
    if (uniformity.isUniformCell(cell)) {
      const blended = this.v.select(lanes.uniformMask, value, under.value ?? value);
      return void this.layers.set(cell, { lanes: this.everyLane, value: blended, under: undefined });
    }
    while (lanes.outer && !live.mustSpare(cell, lanes.idle)) lanes = lanes.outer;
    while (under && lanes.includes(under.lanes)) under = under.under;
    this.layers.set(cell, { lanes, value, under });
  }

  item(row: Row, index: VectorValue, lanes: Predicate): VectorValue {
    return index.constant === undefined
      ? this.gather(row, index)
      : this.read(cellAt(row, index.constant), lanes);
  }

  store(row: Row, index: VectorValue, value: VectorValue, lanes: Predicate): void {
    if (index.constant !== undefined) return this.write(cellAt(row, index.constant), value, lanes);
    const { v } = this;
    const { stride, spareLane } = this.compilation.memory;
    if (index.invariant)
      return this.scatter(
        row,
        this.basesOf(row, index),
        v.select(lanes.mask, value, this.gather(row, index)),
      );
    const own = v.op('i32x4.add', v.op('i32x4.mul', index, v.number(stride)), this.columns.offsets);
    this.scatter(row, v.lanesOf(v.select(lanes.mask, own, v.number(spareLane))), value);
  }

  /** Stores what later kernels need. */
  finish(): void {
    for (const cell of this.changed)
      if (this.compilation.live.isLiveAfter(cell, this.span.to)) this.flush(cell);
  }

  aliasOf(cell: number): Alias {
    const { memory, live } = this.compilation;
    return memory.cell(live.rows.get(cell) ?? cell);
  }

  private basesOfCell(cell: number): VectorValue[] {
    return this.compilation.uniformity.isUniformCell(cell) ? [this.v.graph.scalar(0)] : this.columns.bases;
  }

  private loaded(cell: number, words: VectorValue): VectorValue {
    return this.compilation.memory.holdsMask(cell) ? this.v.flag(words) : words;
  }

  private stored(cell: number, value: VectorValue): VectorValue {
    return this.compilation.memory.holdsMask(cell) ? this.v.nonZero(value) : value;
  }

  private layerOf(cell: number): Layer {
    const { memory, live } = this.compilation;
    let layer = this.layers.get(cell);
    if (!layer) {
      const value = live.isLiveBefore(cell, this.span.from)
        ? this.loaded(cell, this.columns.load(memory.cell(cell), this.aliasOf(cell), this.basesOfCell(cell)))
        : undefined;
      this.layers.set(cell, (layer = { lanes: this.everyLane, value, under: undefined }));
    }
    return layer;
  }

  /** Blends layers until the top one holds for all these lanes. */
  private flatten(layer: Layer, wanted: Predicate): Layer {
    const { v } = this;
    while (!layer.lanes.includes(wanted)) {
      const { lanes } = layer;
      const value = layer.value!;
      let under = layer.under!;
      if (under.lanes === lanes.otherSide) {
        layer = {
          lanes: lanes.outer!,
          value: v.select(lanes.condition, value, under.value!),
          under: under.under,
        };
        continue;
      }
      under = this.flatten(under, lanes);
      const mask = under.lanes === lanes ? v.all : under.lanes === lanes.outer ? lanes.condition : lanes.mask;
      layer = { lanes: under.lanes, value: v.select(mask, value, under.value ?? value), under: under.under };
    }
    return layer;
  }

  private flush(cell: number): void {
    const layer = this.flatten(this.layerOf(cell), this.everyLane);
    const column = this.compilation.memory.cell(cell);
    this.columns.store(column, this.stored(cell, layer.value!), this.aliasOf(cell), this.basesOfCell(cell));
    this.layers.set(cell, layer);
    this.changed.delete(cell);
  }

  private flushRow({ cell: first, length }: Row): Alias {
    for (const cell of this.changed) if (cell >= first && cell < first + length) this.flush(cell);
    return this.aliasOf(first);
  }

  private gather(row: Row, index: VectorValue): VectorValue {
    const [alias, column] = [this.flushRow(row), this.compilation.memory.cell(row.cell)];
    return this.loaded(row.cell, this.columns.load(column, alias, this.basesOf(row, index)));
  }

  private scatter(row: Row, bases: VectorValue[], value: VectorValue): void {
    const { cell: first, length } = row;
    const [alias, column] = [this.flushRow(row), this.compilation.memory.cell(first)];
    this.columns.store(column, this.stored(first, value), alias, bases);
    for (const cell of this.layers.keys())
      if (cell >= first && cell < first + length) this.layers.delete(cell);
  }

  /** From the row's first column to the cells at an index. Idle lanes may hold any. */
  private basesOf({ length }: Row, index: VectorValue): VectorValue[] {
    const { v } = this;
    const place = v.op('i32x4.min_u', index, v.number(length - 1));
    return this.columns.past(v.op('i32x4.mul', place, v.number(this.compilation.memory.stride)));
  }
}
