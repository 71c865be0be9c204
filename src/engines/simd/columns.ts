// How a kernel reaches its four characters in a column. They are side by side, or else gathered one at a time from a
// list of lanes. Gathering takes four loads for one, but it fills vectors that would be mostly idle.
import { LANES, VECTOR_BYTES, WORD_BYTES } from '../wasm/instructions.js';
import type { Alias, VectorValue } from './graph.js';
import type { List, Memory } from './memory.js';
import type { Vectors } from './vectors.js';

const SIDE_BY_SIDE = LANES.map((lane) => lane * WORD_BYTES);

/** For each set of lanes, as four bits: a word for each, packed to the front of a vector. */
function packedBy(wordOf: (lane: number) => number): number[] {
  return Array.from({ length: 16 }, (_, bits) => {
    const words = LANES.filter((lane) => bits & (1 << lane)).map(wordOf);
    return LANES.map((index) => words[index] ?? 0);
  }).flat();
}

/** The lane's offset in its vector, and the numbers of its four bytes. */
const OFFSETS = packedBy((lane) => SIDE_BY_SIDE[lane]);
const BYTES = packedBy((lane) => 0x03020100 + lane * 0x04040404);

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

  /** The offsets of some lanes, which are given as four bits, at the front of a vector. */
  packed(bits: VectorValue, memory: Memory): VectorValue {
    const { v } = this;
    const row = (table: number[]): VectorValue =>
      v.graph.load('v128.load', [v.shift('i32.shl', bits, Math.log2(VECTOR_BYTES))], memory.constant(table));
    if (this.bases.length > 1) return v.op('i8x16.swizzle', this.offsets, row(BYTES));
    return v.op('i32x4.add', v.op('i32x4.splat', v.graph.vector), row(OFFSETS));
  }

  /** The bases for so many bytes further on. */
  past(bytes: VectorValue): VectorValue[] {
    const { v } = this;
    if (bytes.invariant) return this.bases.map((base) => v.op('i32.add', base, v.graph.lane(bytes, 0)));
    return v.lanesOf(v.op('i32x4.add', bytes, this.offsets));
  }
}
