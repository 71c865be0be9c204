// A kernel's body as a graph of values, in static single assignment form. Equal values are one node (value numbering),
// what no effect needs is never emitted, and what is the same for every vector is worked out before the loop.
import type { Locals } from '../wasm/assembly.js';
import { memoryArgument, OPCODES, signed, type Code, type Opcode } from '../wasm/instructions.js';

export class VectorValue {
  /** The same for every vector of the batch. */
  invariant = true;
  /** The number in every lane, if it is known. */
  constant: number | undefined = undefined;
  /** Of a flag: the mask that it was made from. */
  mask: VectorValue | undefined = undefined;
  /** Those that have still to be emitted. */
  uses = 0;
  /** Fetches it, once it has been worked out. */
  fetch: Code | undefined = undefined;
  /** The values whose newest input it is, as a chain. An equal value can only be among those. */
  firstUser: VectorValue | undefined = undefined;
  nextUser: VectorValue | undefined = undefined;

  constructor(
    readonly id: number,
    readonly op: Opcode,
    readonly inputs: VectorValue[],
    /** Tells apart values whose immediates differ, and loads of what a store has changed. */
    readonly detail: number,
    readonly immediates: Code,
  ) {
    for (let index = 0; index < inputs.length; index++) this.invariant &&= inputs[index].invariant;
  }

  is(op: Opcode, inputs: VectorValue[], detail: number): boolean {
    if (this.op !== op || this.detail !== detail) return false;
    for (let index = 0; index < inputs.length; index++)
      if (this.inputs[index] !== inputs[index]) return false;
    return true;
  }
}

interface GraphRoot {
  inputs: VectorValue[];
  /** Loads that must come first, if anything needs them. */
  after: VectorValue[];
  write(...inputs: Code[]): Code;
}

/** Loads and stores may touch the same memory only if they have the same alias. Constants have none. */
export type Alias = number;

const NONE: never[] = [];
const SCALARS = new Set<Opcode>(['i32x4.extract_lane', 'i32x4.bitmask', 'v128.any_true']);
const ADDRESSES = 2 ** 32;

export class ValueGraph {
  /** Where the loop has got to: see `KernelLoop`. */
  readonly vector: VectorValue;
  private readonly values: VectorValue[] = [];
  private readonly scalars = new Map<number, VectorValue>();
  private readonly effects: GraphRoot[] = [];
  /** For each alias: how many stores there have been, and the loads since the last. */
  private readonly memory = new Map<Alias, { stores: number; loads: VectorValue[] }>();

  constructor(
    private readonly locals: Locals,
    vector: Code,
  ) {
    this.vector = this.add('local.get', NONE, 0, NONE);
    this.vector.invariant = false;
    this.vector.fetch = vector;
  }

  value(op: Opcode, inputs: VectorValue[], detail = 0, immediates: Code = NONE): VectorValue {
    let newest = inputs[0];
    for (let index = 1; index < inputs.length; index++)
      if (inputs[index].id > newest.id) newest = inputs[index];
    for (let user = newest.firstUser; user; user = user.nextUser)
      if (user.is(op, inputs, detail)) return user;
    const value = this.add(op, inputs, detail, immediates);
    value.nextUser = newest.firstUser;
    return (newest.firstUser = value);
  }

  scalar(number: number): VectorValue {
    let value = this.scalars.get(number);
    if (!value) {
      this.scalars.set(number, (value = this.add('i32.const', NONE, number, NONE)));
      value.fetch = [OPCODES['i32.const'], signed(number)];
    }
    return value;
  }

  lane(vector: VectorValue, lane: number): VectorValue {
    return this.value('i32x4.extract_lane', [vector], lane, lane);
  }

  /** The first input is the base of the address. */
  load(op: Opcode, inputs: VectorValue[], offset: number, alias?: Alias, lane: Code = NONE): VectorValue {
    const state = alias === undefined ? undefined : this.stateOf(alias);
    const value = this.value(op, inputs, offset + ADDRESSES * (state?.stores ?? 0), [
      memoryArgument(offset),
      lane,
    ]);
    state?.loads.push(value);
    return value;
  }

  store(op: Opcode, inputs: VectorValue[], offset: number, alias: Alias, lane: Code = NONE): void {
    this.effect(inputs, (base, value) => [base, value, OPCODES[op], memoryArgument(offset), lane], [alias]);
  }

  /** Effects keep their order. One whose inputs are all invariant runs once, before the loop. */
  effect(inputs: VectorValue[], write: GraphRoot['write'], writes: Alias[] = NONE): void {
    let after: VectorValue[] = NONE;
    for (const alias of writes) {
      const state = this.stateOf(alias);
      state.stores++;
      after = after.concat(state.loads.splice(0));
    }
    this.effects.push({ inputs, after, write });
  }

  /** The code to run once, and the code to run for each vector, which may be empty. */
  write(): { once: Code[]; each: Code[] } {
    const { values, effects } = this;
    const use = (input: VectorValue): number => input.uses++;
    for (const { inputs } of effects) inputs.forEach(use);
    for (let id = values.length - 1; id >= 0; id--) if (values[id].uses > 0) values[id].inputs.forEach(use);
    const once: Code[] = [];
    const each: Code[] = [];
    values.forEach((value) => value.invariant && this.keep(value, once));
    for (const { inputs, after, write } of effects) {
      const code = inputs.every((input) => input.invariant) ? once : each;
      inputs.concat(after).forEach((value) => this.keep(value, code));
      code.push(write(...inputs.map((input) => input.fetch!)));
    }
    return { once, each };
  }

  private add(op: Opcode, inputs: VectorValue[], detail: number, immediates: Code): VectorValue {
    const value = new VectorValue(this.values.length, op, inputs, detail, immediates);
    this.values.push(value);
    return value;
  }

  private stateOf(alias: Alias): { stores: number; loads: VectorValue[] } {
    let state = this.memory.get(alias);
    if (!state) this.memory.set(alias, (state = { stores: 0, loads: [] }));
    return state;
  }

  private keep(value: VectorValue, code: Code[]): void {
    if (value.uses > 0 && !value.fetch) this.compute(value, code, 'local.set');
  }

  private compute(value: VectorValue, code: Code[], keeps?: 'local.set' | 'local.tee'): void {
    const { op, inputs, immediates } = value;
    for (let index = 0; index < inputs.length; index++) {
      const input = inputs[index];
      if (input.fetch) code.push(input.fetch);
      else this.compute(input, code, --input.uses > 0 ? 'local.tee' : undefined);
    }
    code.push(OPCODES[op]);
    if (immediates !== NONE) code.push(immediates);
    if (!keeps) return;
    const local = this.locals.add(op.startsWith('i32.') || SCALARS.has(op) ? 'i32' : 'v128');
    code.push(OPCODES[keeps], local.index);
    value.fetch = local.get;
  }
}
