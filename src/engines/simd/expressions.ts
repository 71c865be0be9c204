// Expressions on four characters at once. Both sides of `and`, `or` and `choose` are worked out.
import { ANY, type Comparison, type Expression, type Range } from '../../model/model.js';
import { mayFault } from '../../model/walk.js';
import { OPERATIONS, overflow } from './arithmetic.js';
import type { CellVectors } from './cells.js';
import type { Compilation } from './compilation.js';
import type { VectorValue } from './graph.js';
import { instruction, OPCODES, VECTOR_BYTES, when, WORD_BYTES } from '../wasm/instructions.js';
import { isShort } from './lookup-tables.js';
import type { Predicate } from './predicate.js';
import type { Vectors } from './vectors.js';

/** Traps if any lane has its top bit set. The engine replays the block in JavaScript, to learn whose rule failed. */
export function failIfAny({ graph, none }: Vectors, lanes: VectorValue): void {
  if (lanes !== none)
    graph.effect([lanes], (code) => when(instruction('i32x4.bitmask', code), OPCODES.unreachable));
}

const COMPARISONS: Record<Comparison, (v: Vectors, left: VectorValue, right: VectorValue) => VectorValue> = {
  '==': (v, left, right) => v.equal(left, right),
  '!=': (v, left, right) => v.not(v.equal(left, right)),
  '>': (v, left, right) => v.greater(left, right),
  '<': (v, left, right) => v.greater(right, left),
  '>=': (v, left, right) => v.atLeast(left, right),
  '<=': (v, left, right) => v.atLeast(right, left),
};

function isTest(node: Expression): node is Extract<Expression, { op: Comparison | 'and' | 'or' | 'not' }> {
  return node.op in COMPARISONS || node.op === 'and' || node.op === 'or' || node.op === 'not';
}

export class ExpressionWriter {
  constructor(
    private readonly compilation: Compilation,
    private readonly v: Vectors,
    private readonly cells: CellVectors,
  ) {}

  rangeOf(node: Expression): Range {
    if (node.op === 'number') return [node.value, node.value];
    return node.op === 'cell' ? this.compilation.model.cells[node.cell].range : ANY;
  }

  /** Gives a mask. Only the lanes in `needed` may fault. */
  test(node: Expression, lanes: Predicate, needed = lanes.mask): VectorValue {
    const { v } = this;
    if (!isTest(node) || this.compilation.tables.has(node)) return v.nonZero(this.value(node, lanes, needed));
    if (node.op === 'not') return v.not(this.test(node.value, lanes, needed));
    if (node.op === 'and' || node.op === 'or') {
      const left = this.test(node.left, lanes, needed);
      return v[node.op](
        left,
        this.test(node.right, lanes, this.within(needed, left, node.op === 'and', node.right)),
      );
    }
    return COMPARISONS[node.op](
      v,
      this.value(node.left, lanes, needed),
      this.value(node.right, lanes, needed),
    );
  }

  value(node: Expression, lanes: Predicate, needed = lanes.mask): VectorValue {
    const { v } = this;
    if (node.op === 'number') return v.number(node.value);
    if (node.op === 'cell') return this.cells.read(node.cell, lanes);
    const table = this.compilation.tables.get(node);
    if (table) return this.lookUp(table.values, v.plus(this.cells.read(table.cell, lanes), -table.low));
    if (node.op === 'lookup') return this.lookUp(node.values, this.value(node.index, lanes, needed));
    if (isTest(node)) return v.flag(this.test(node, lanes, needed));
    if (node.op === 'item') return this.cells.item(node, this.value(node.index, lanes, needed), lanes);
    if (node.op === 'choose') {
      const condition = this.test(node.condition, lanes, needed);
      const yes = this.value(node.yes, lanes, this.within(needed, condition, true, node.yes));
      return v.select(
        condition,
        yes,
        this.value(node.no, lanes, this.within(needed, condition, false, node.no)),
      );
    }
    const { op, ranges, fault } = node;
    const left = this.value(node.left, lanes, needed);
    const right = this.value(node.right, lanes, needed);
    const known = [node.left, node.right].map((side, index) =>
      side.op === 'number' || !ranges ? this.rangeOf(side) : ranges[index],
    );
    const result = OPERATIONS[op](v, left, right, known);
    if (fault !== undefined) failIfAny(v, v.and(needed, overflow(v, op, left, right, result)));
    return result;
  }

  /** The lanes that need a side, where that matters. */
  private within(needed: VectorValue, condition: VectorValue, holds: boolean, side: Expression): VectorValue {
    return mayFault(side) ? this.v.and(needed, holds ? condition : this.v.not(condition)) : needed;
  }

  /** Idle lanes may hold any index. */
  private lookUp(values: number[], index: VectorValue): VectorValue {
    const { v } = this;
    if (isShort(values)) {
      const least = Math.min(...values);
      const bytes = new Uint8Array(VECTOR_BYTES);
      bytes.set(values.map((value) => value - least));
      // A byte of the index that is past the table gives 0.
      const lowByte = v.op('v128.or', index, v.number(~0xff));
      return v.plus(v.op('i8x16.swizzle', v.literal([...new Int32Array(bytes.buffer)]), lowByte), least);
    }
    const place = v.op('i32x4.min_u', index, v.number(values.length - 1));
    const offsets = v.shift('i32x4.shl', place, Math.log2(WORD_BYTES));
    return v.gather(v.lanesOf(offsets), this.compilation.memory.constant(values));
  }
}
