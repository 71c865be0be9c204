// Operations on vectors, simplified as they are made. A mask has all ones in some lanes and zeros in the others;
// a flag has 1 and 0. Sums wrap round.
import type { Alias, ValueGraph, VectorValue } from './graph.js';
import { LANES, type Opcode } from '../wasm/instructions.js';
import type { Memory } from './memory.js';

export const LOWEST = -(2 ** 31);
export const HIGHEST = 2 ** 31 - 1;

/** Any value is the sum of these two parts. */
function varyingPart(value: VectorValue): VectorValue | undefined {
  if (value.constant !== undefined) return undefined;
  return value.op === 'i32x4.add' && value.inputs[1].constant !== undefined ? value.inputs[0] : value;
}

function constantPart(value: VectorValue): number {
  return (value.op === 'i32x4.add' ? value.inputs[1] : value).constant ?? 0;
}

export class Vectors {
  readonly none: VectorValue;
  readonly all: VectorValue;
  private readonly numbers = new Map<number, VectorValue>();

  constructor(
    readonly graph: ValueGraph,
    private readonly memory: Memory,
  ) {
    this.none = this.number(0);
    this.all = this.number(-1);
  }

  literal(lanes: number[]): VectorValue {
    return this.graph.load('v128.load', [this.graph.scalar(0)], this.memory.constant(lanes));
  }

  /** V8 takes four instructions to make a vector from a literal, and one to load it. */
  number(number: number): VectorValue {
    const constant = number | 0;
    let value = this.numbers.get(constant);
    if (!value) {
      value = this.graph.load('v128.load', [this.graph.scalar(0)], this.memory.number(constant));
      value.constant = constant;
      if (constant === 0 || constant === 1) value.mask = constant ? this.all : value;
      this.numbers.set(constant, value);
    }
    return value;
  }

  op(opcode: Opcode, ...inputs: VectorValue[]): VectorValue {
    return this.graph.value(opcode, inputs);
  }

  shift(opcode: Opcode, value: VectorValue, bits: number): VectorValue {
    return bits === 0 ? value : this.op(opcode, value, this.graph.scalar(bits));
  }

  /** Lanes 0 to 3 are the first vector's, and 4 to 7 the second's. */
  shuffle(first: VectorValue, second: VectorValue, lanes: number[]): VectorValue {
    const bytes = lanes.map((lane) => LANES.map((byte) => lane * 4 + byte));
    return this.graph.value('i8x16.shuffle', [first, second], Number(lanes.join('')), bytes);
  }

  /** Each lane as a scalar. */
  lanesOf(vector: VectorValue): VectorValue[] {
    return LANES.map((lane) => this.graph.lane(vector, lane));
  }

  /** Loads each lane from its own base. */
  gather([first, ...others]: VectorValue[], offset: number, alias?: Alias): VectorValue {
    return others.reduce(
      (into, base, index) => this.graph.load('v128.load32_lane', [base, into], offset, alias, index + 1),
      this.graph.load('v128.load32_splat', [first], offset, alias),
    );
  }

  /** Constants move to the outside of a sum, where they meet. */
  add(left: VectorValue, right: VectorValue): VectorValue {
    const a = varyingPart(left);
    const b = varyingPart(right);
    const sum = !a || !b ? (a ?? b) : this.sum(a, b);
    const constant = (constantPart(left) + constantPart(right)) | 0;
    if (!sum) return this.number(constant);
    return constant === 0 ? sum : this.op('i32x4.add', sum, this.number(constant));
  }

  plus(value: VectorValue, number: number): VectorValue {
    return number === 0 ? value : this.add(value, this.number(number));
  }

  subtract(left: VectorValue, right: VectorValue): VectorValue {
    const a = varyingPart(left);
    const b = varyingPart(right);
    const constant = constantPart(left) - constantPart(right);
    if (!b) return this.plus(left, -constantPart(right));
    if (!a) return this.op('i32x4.sub', this.number(constant), b);
    const mask = b.mask;
    return this.plus(mask ? this.op('i32x4.add', a, mask) : this.op('i32x4.sub', a, b), constant);
  }

  not(mask: VectorValue): VectorValue {
    if (mask.constant !== undefined) return this.number(~mask.constant);
    return this.opposite(mask) ?? this.op('v128.xor', mask, this.all);
  }

  and(left: VectorValue, right: VectorValue): VectorValue {
    if (left === this.none || right === this.all || left === right) return left;
    if (right === this.none || left === this.all) return right;
    const a = this.opposite(left);
    const b = this.opposite(right);
    if (a && b) return this.not(this.op('v128.or', a, b));
    if (a) return this.op('v128.andnot', right, a);
    return b ? this.op('v128.andnot', left, b) : this.op('v128.and', left, right);
  }

  or(left: VectorValue, right: VectorValue): VectorValue {
    if (left === this.all || right === this.none || left === right) return left;
    if (right === this.all || left === this.none) return right;
    if (!this.opposite(left) && !this.opposite(right)) return this.op('v128.or', left, right);
    return this.not(this.and(this.not(left), this.not(right)));
  }

  equal(left: VectorValue, right: VectorValue): VectorValue {
    if (right.constant === undefined) return this.op('i32x4.eq', left, right);
    const value = varyingPart(left);
    const wanted = (right.constant - constantPart(left)) | 0;
    if (!value) return wanted === 0 ? this.all : this.none;
    const mask = value.mask;
    if (mask && (wanted === 0 || wanted === 1)) return wanted ? mask : this.not(mask);
    return this.op('i32x4.eq', value, this.number(wanted));
  }

  greater(left: VectorValue, right: VectorValue): VectorValue {
    if (left.constant !== undefined && right.constant !== undefined)
      return left.constant > right.constant ? this.all : this.none;
    return (right === this.none && left.mask) || this.op('i32x4.gt_s', left, right);
  }

  atLeast(left: VectorValue, right: VectorValue): VectorValue {
    if ((right.constant ?? LOWEST) > LOWEST) return this.greater(left, this.plus(right, -1));
    if ((left.constant ?? HIGHEST) < HIGHEST) return this.greater(this.plus(left, 1), right);
    return this.not(this.greater(right, left));
  }

  flag(mask: VectorValue): VectorValue {
    if (mask.constant !== undefined) return this.number(mask.constant & 1);
    const opposite = this.opposite(mask);
    const flag = opposite ? this.op('v128.andnot', this.number(1), opposite) : this.and(mask, this.number(1));
    flag.mask = mask;
    return flag;
  }

  nonZero(value: VectorValue): VectorValue {
    return value.mask ?? this.not(this.equal(value, this.none));
  }

  /** The general case takes V8 three instructions. */
  select(mask: VectorValue, yes: VectorValue, no: VectorValue): VectorValue {
    if (mask === this.all || yes === no) return yes;
    if (mask === this.none) return no;
    if (yes.mask && no.mask) return this.flag(this.blend(mask, yes.mask, no.mask));
    const change = this.difference(yes, no);
    if (change?.constant === 1) return this.add(no, this.flag(mask));
    if (change?.constant === -1) return this.subtract(no, this.flag(mask));
    if (change) return this.add(no, this.and(mask, change));
    if (yes.op === 'i32x4.sub' && yes.inputs[0] === no)
      return this.subtract(no, this.and(mask, yes.inputs[1]));
    // Several branches that each draw once leave the same generator.
    if (no.op === 'v128.bitselect' && no.inputs[0] === yes)
      return this.blend(this.or(mask, no.inputs[2]), yes, no.inputs[1]);
    return this.blend(mask, yes, no);
  }

  private blend(mask: VectorValue, yes: VectorValue, no: VectorValue): VectorValue {
    if (no === this.none) return this.and(mask, yes);
    if (yes === this.none) return this.and(this.not(mask), no);
    if (yes === this.all) return this.or(mask, no);
    if (no === this.all) return this.or(this.not(mask), yes);
    const opposite = this.opposite(mask);
    return opposite ? this.op('v128.bitselect', no, yes, opposite) : this.op('v128.bitselect', yes, no, mask);
  }

  /** What `after` adds to `before`, if that is plain. */
  private difference(after: VectorValue, before: VectorValue): VectorValue | undefined {
    const a = varyingPart(after);
    const b = varyingPart(before);
    const constant = constantPart(after) - constantPart(before);
    if (a === b) return this.number(constant);
    return a?.op === 'i32x4.add' && a.inputs[0] === b ? this.plus(a.inputs[1], constant) : undefined;
  }

  private opposite({ op, inputs }: VectorValue): VectorValue | undefined {
    return op === 'v128.xor' && inputs[1] === this.all ? inputs[0] : undefined;
  }

  private sum(left: VectorValue, right: VectorValue): VectorValue {
    const mask = right.mask;
    if (mask && !this.opposite(mask)) return this.op('i32x4.sub', left, mask);
    const isNegative = right.op === 'i32x4.sub' && right.inputs[0] === this.none;
    return isNegative ? this.op('i32x4.sub', left, right.inputs[1]) : this.op('i32x4.add', left, right);
  }
}
