// How a kernel reaches its four characters in a column. They are side by side, or else gathered one at a time from a
// list of lanes. Gathering takes four loads for one, but it fills vectors that would be mostly idle.
import { LANES, WORD_BYTES } from '../wasm/instructions.js';
import type { Alias, VectorValue } from './graph.js';
import type { List } from './memory.js';
import type { Vectors } from './vectors.js';

export class Columns {
  /** The offset of each lane in a column. */
  readonly offsets: VectorValue;
  /** As scalars: the offset of the vector, or of each lane. */
  readonly bases: VectorValue[];

  /** With a list, `graph.vector` is the address of four of its entries. */
  constructor(
    private readonly v: Vectors,
    list?: List,
  ) {
    const { graph } = v;
    if (list) {
      this.offsets = graph.load('v128.load', [graph.vector], 0, list.start);
      this.bases = LANES.map((lane) => graph.load('i32.load', [graph.vector], lane * WORD_BYTES, list.start));
    } else {
      this.offsets = v.op('i32x4.add', v.op('i32x4.splat', graph.vector), v.literal(SIDE_BY_SIDE));
      this.bases = [graph.vector];
    }
  }

  load(column: number, alias: Alias = column, bases = this.bases): VectorValue {
    const { v } = this;
    return bases.length === 1
      ? v.graph.load('v128.load', bases, column, alias)
      : v.gather(bases, column, alias);
  }

  store(column: number, value: VectorValue, alias: Alias = column, bases = this.bases): void {
    const { graph } = this.v;
    if (bases.length === 1) return graph.store('v128.store', [bases[0], value], column, alias);
    bases.forEach((base, lane) => graph.store('v128.store32_lane', [base, value], column, alias, lane));
  }

  /** The bases for so many bytes further on. */
  past(bytes: VectorValue): VectorValue[] {
    const { v } = this;
    if (bytes.invariant) return this.bases.map((base) => v.op('i32.add', base, v.graph.lane(bytes, 0)));
    return v.lanesOf(v.op('i32x4.add', bytes, this.offsets));
  }
}

const SIDE_BY_SIDE = LANES.map((lane) => lane * WORD_BYTES);
