// Value numbering: expressions that are sure to be equal have one `Value`. A value that depends on just one small
// value, such as who is acting, is a table of it. So whatever is worked out from a role folds into one lookup, and a
// branch on it narrows which entries can apply.
import { calculate, fits, type Arithmetic, type Comparison } from '../../../language/arithmetic.js';
import type { Range } from '../../../model/model.js';

export interface Value {
  id: number;
  /** How it is made of `parts`. An `opaque` value cannot be worked out again. */
  op: Arithmetic | '==' | '>' | 'and' | 'or' | 'choose' | 'table' | 'constant' | 'opaque';
  parts: Value[];
  constant: number | undefined;
  /** It is `entries[i]` when the base has its own `entries[i]`. A small value is its own base. */
  base: Value | undefined;
  entries: number[];
  /** Of a base: a bit for each entry that it may have here. */
  possible: number;
  /** What it is known to equal here. */
  same: Value | undefined;
  /** A cell that held it, and may still. */
  holder: number;
}

const MOST_ENTRIES = 32;
const NONE: never[] = [];

export class Values {
  private count = 0;
  private readonly numbered = new Map<string | number, Value>();
  /** Takes back what has been learned, newest last. */
  private readonly trail: { owner: Record<PropertyKey, unknown>; key: PropertyKey; before: unknown }[] = [];
  readonly zero = this.constant(0);
  readonly one = this.constant(1);

  /** What `work` learns is forgotten after it. */
  aside<T>(work: () => T): T {
    const mark = this.trail.length;
    const result = work();
    while (this.trail.length > mark) {
      const { owner, key, before } = this.trail.pop()!;
      owner[key] = before;
    }
    return result;
  }

  /** Sets a field until the end of the present `aside`. */
  learn<Owner, Key extends keyof Owner>(owner: Owner, key: Key, fact: Owner[Key]): void {
    this.trail.push({ owner: owner as Record<PropertyKey, unknown>, key, before: owner[key] });
    owner[key] = fact;
  }

  assume(condition: Value, holds: boolean): void {
    const { base, entries } = condition;
    if (!base) return;
    let possible = base.possible;
    entries.forEach((entry, index) => (entry !== 0) !== holds && (possible &= ~(1 << index)));
    this.learn(base, 'possible', possible);
    const { constant } = this.now(base);
    if (base.op === (constant === 1 ? 'and' : constant === 0 ? 'or' : undefined))
      for (const part of base.parts) this.assume(part, constant === 1);
  }

  /** The simplest that is known of a value here. */
  now(value: Value): Value {
    while (value.same) value = value.same;
    const { base, entries } = value;
    if (!base) return value;
    let only: number | undefined;
    for (let index = 0; index < entries.length; index++) {
      if ((base.possible & (1 << index)) === 0) continue;
      if (entries[index] !== (only ??= entries[index])) return value;
    }
    return only === undefined ? value : this.constant(only);
  }

  constant(number: number): Value {
    let value = this.numbered.get(number);
    if (!value) {
      this.numbered.set(number, (value = this.add('constant', NONE)));
      value.constant = number;
    }
    return value;
  }

  opaque(range: Range): Value {
    return this.add('opaque', NONE, range);
  }

  /** An opaque value that is known by a key. */
  named(key: string, range: () => Range | undefined, holder = -1): Value {
    let value = this.numbered.get(key);
    if (!value) {
      this.numbered.set(key, (value = this.add('opaque', NONE, range())));
      value.holder = holder;
    }
    return this.now(value);
  }

  /** The same value, now that it is known to lie in a range. */
  within(value: Value, range: Range): Value {
    if (value.base || value.constant !== undefined || range[1] - range[0] >= MOST_ENTRIES) return value;
    const small = this.add(value.op, value.parts, range);
    small.holder = value.holder;
    this.learn(value, 'same', small);
    return small;
  }

  /** A function of some values, if at most one base decides them all. It gives NaN where it would fail. */
  tabulated(parts: Value[], at: (a: number, b: number, c: number) => number): Value | undefined {
    let base: Value | undefined;
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index];
      if (part.constant === undefined && (!part.base || part.base !== (base ??= part.base))) return undefined;
    }
    const entries: number[] = [];
    const entryOf = (part: Value | undefined): number =>
      part ? (part.constant ?? part.entries[entries.length]) : 0;
    while (entries.length < (base?.entries.length ?? 1)) {
      const entry = at(entryOf(parts[0]), entryOf(parts[1]), entryOf(parts[2]));
      if (!fits(entry) && (!base || base.possible & (1 << entries.length))) return undefined;
      entries.push(entry | 0);
    }
    return base ? this.table(base, entries) : this.constant(entries[0]);
  }

  not(flag: Value): Value {
    return this.tabulated([flag], (entry) => Number(entry === 0)) ?? this.operation('==', flag, this.zero);
  }

  /** Both have been worked out. One that may fault is known only by being held. */
  operation(op: Arithmetic | Comparison, left: Value, right: Value, mayFault = false): Value {
    const table = this.tabulated([left, right], (a, b) => calculate(op, a, b));
    if (table) return table;
    if (op === '!=') return this.not(this.operation('==', left, right));
    if (op === '<') return this.operation('>', right, left);
    if (op === '<=') return this.not(this.operation('>', left, right));
    if (op === '>=') return this.not(this.operation('>', right, left));
    if (op === '>' && left.constant !== undefined && fits(left.constant - 1))
      return this.not(this.operation('>', right, this.constant(left.constant - 1)));
    if (op === '+' && right.op === '-' && right.parts[1] === left) return this.now(right.parts[0]);
    if ((op === '+' || op === '-') && right === this.zero) return left;
    if (op === '+' && left === this.zero) return right;
    if (mayFault) return this.named(`${op}!${left.id},${right.id}`, () => undefined);
    return this.made(op, [left, right]);
  }

  logic(op: 'and' | 'or', left: Value, right: Value): Value {
    const settles = op === 'and' ? this.zero : this.one;
    if (left === settles || right === settles) return settles;
    if (left.constant !== undefined || right.constant !== undefined)
      return left.constant === undefined ? left : right;
    const joined = this.joined(op, left, right);
    if (joined) return joined;
    // In `x != 1 and (y and x < 2)`, the tests of x become one.
    const early = right.op === op ? this.joined(op, left, right.parts[1]) : undefined;
    if (early) return this.logic(op, early, right.parts[0]);
    const first = right.op === op ? this.joined(op, left, right.parts[0]) : undefined;
    return first ? this.logic(op, first, right.parts[1]) : this.made(op, [left, right]);
  }

  choose(condition: Value, yes: Value, no: Value): Value {
    if (yes === no) return yes;
    if (condition.constant !== undefined) return condition.constant ? yes : no;
    return (
      this.tabulated([condition, yes, no], (test, a, b) => (test ? a : b)) ??
      (isFlag(condition)
        ? (this.onlyIf(condition, yes, no) ?? this.onlyIf(this.not(condition), no, yes))
        : undefined) ??
      this.made('choose', [condition, yes, no])
    );
  }

  /** A choice as logic or a sum, where `yes` only adds something to `no`. */
  private onlyIf(condition: Value, yes: Value, no: Value): Value | undefined {
    if (isFlag(yes) && no === this.zero) return this.logic('and', condition, yes);
    if (isFlag(no) && yes === this.one) return this.logic('or', condition, no);
    if (yes.parts[0] !== no || (yes.op !== 'or' && yes.op !== '+') || !isFlag(yes.parts[1])) return undefined;
    const more = this.logic('and', condition, yes.parts[1]);
    return yes.op === 'or' ? this.logic('or', no, more) : this.operation('+', no, more);
  }

  private joined(op: 'and' | 'or', left: Value, right: Value): Value | undefined {
    return this.tabulated([left, right], (a, b) => Number(op === 'and' ? a && b : a || b));
  }

  private made(op: Value['op'], parts: Value[]): Value {
    const key = `${op}${parts[0].id},${parts[1].id},${parts[2]?.id}`;
    let value = this.numbered.get(key);
    const givesFlag = op === '==' || op === '>' || op === 'and' || op === 'or';
    if (!value) this.numbered.set(key, (value = this.add(op, parts, givesFlag ? [0, 1] : undefined)));
    return this.now(value);
  }

  private table(base: Value, entries: number[]): Value {
    if (entries.every((entry, index) => entry === base.entries[index])) return this.now(base);
    const key = `${base.id}:${entries.join()}`;
    let value = this.numbered.get(key);
    if (!value) {
      this.numbered.set(key, (value = this.add('table', NONE)));
      [value.base, value.entries] = [base, entries];
    }
    return this.now(value);
  }

  private add(op: Value['op'], parts: Value[], range?: Range): Value {
    const value: Value = {
      id: this.count++,
      op,
      parts,
      constant: undefined,
      base: undefined,
      entries: NONE,
      possible: -1,
      same: undefined,
      holder: -1,
    };
    if (!range || range[1] - range[0] >= MOST_ENTRIES || range[1] < range[0]) return value;
    [value.base, value.entries] = [value, []];
    for (let entry = range[0]; entry <= range[1]; entry++) value.entries.push(entry);
    return value;
  }
}

export function isFlag({ constant, base, entries }: Value): boolean {
  return base ? entries.every((entry) => entry >>> 1 === 0) : constant === 0 || constant === 1;
}
