// Finds the value of an expression, and the cheapest code that gives that value here.
import { isComparator, not, number, plus, read } from '../../../model/builders.js';
import type { Expression } from '../../../model/model.js';
import { mapOperands } from '../../../model/walk.js';
import { ownCostOf } from '../analysis/costs.js';
import type { KnownCells } from './known-cells.js';
import type { Value, Values } from './values.js';

export interface Form {
  code: Expression;
  cost: number;
}

export interface Simplified extends Form {
  value: Value;
  mayFault: boolean;
}

/** A value is not put together again from parts that lie deeper than this. */
const DEEPEST = 4;

function formOf(code: Expression, ...parts: Form[]): Form {
  return { code, cost: parts.reduce((sum, part) => sum + part.cost, ownCostOf(code)) };
}

export class ExpressionSimplifier {
  private readonly tables = new Map<string, number[]>();
  private readonly tableNumbers = new Map<number[], number>();

  constructor(
    private readonly values: Values,
    private readonly cells: KnownCells,
  ) {}

  simplified(node: Expression): Simplified {
    const { values, cells } = this;
    switch (node.op) {
      case 'number':
        return { code: node, cost: 0, value: values.constant(node.value), mayFault: false };
      case 'cell':
        return this.cheapest(node, cells.valueOf(node.cell), []);
      case 'item': {
        const index = this.simplified(node.index);
        if (index.code.op === 'number')
          return this.simplified(read(node.cell + Math.min(index.code.value >>> 0, node.length - 1)));
        const choice = index.mayFault ? undefined : cells.asChoice(node, index.value);
        return choice ? this.simplified(choice) : this.cheapest(node, cells.item(node, index.value), [index]);
      }
      case 'lookup': {
        const index = this.simplified(node.index);
        return this.cheapest(node, this.lookedUp(node.values, index.value), [index]);
      }
      case 'not': {
        const flag = this.simplified(node.value);
        return this.cheapest(node, values.not(flag.value), [flag]);
      }
      case 'choose': {
        const test = this.simplified(node.condition);
        if (test.code.op === 'number') return this.simplified(test.code.value ? node.yes : node.no);
        const [yes, no] = [this.given(test, true, node.yes), this.given(test, false, node.no)];
        return this.cheapest(node, values.choose(test.value, yes.value, no.value), [test, yes, no]);
      }
      case 'and':
      case 'or': {
        const [left, goesOn] = [this.simplified(node.left), node.op === 'and'];
        if (left.code.op === 'number')
          return (left.code.value !== 0) === goesOn ? this.simplified(node.right) : left;
        const right = this.given(left, goesOn, node.right);
        if (right.code.op === 'number' && (right.code.value !== 0) === goesOn) return left;
        return this.cheapest(node, values.logic(node.op, left.value, right.value), [left, right]);
      }
      default: {
        const [left, right] = [this.simplified(node.left), this.simplified(node.right)];
        const mayFault = 'fault' in node && node.fault !== undefined;
        const value = values.operation(node.op, left.value, right.value, mayFault);
        return this.cheapest(node, value, [left, right], mayFault);
      }
    }
  }

  /** Code for a value, from what the cells hold here, if they hold enough. */
  formFor(given: Value, depth = 0): Form | undefined {
    const value = this.values.now(given);
    const { op, parts, constant } = value;
    if (constant !== undefined) return formOf(number(constant));
    const holder = this.cells.holderOf(value);
    if (holder !== undefined) return formOf(read(holder));
    if (op === 'table') {
      const base = this.formFor(value.base!, depth);
      return base && this.tableForm(value, base);
    }
    // A division would lose what is known of its operands.
    if (depth === DEEPEST || op === 'opaque' || op === 'constant' || op === '/' || op === 'mod')
      return undefined;
    const forms: Form[] = [];
    for (const part of parts) {
      const form = this.formFor(part, depth + 1);
      if (!form) return undefined;
      forms.push(form);
    }
    const [a, b, c] = forms.map(({ code }) => code);
    return formOf(
      op === 'choose' ? { op, condition: a, yes: b, no: c } : { op, left: a, right: b },
      ...forms,
    );
  }

  private given(test: Simplified, holds: boolean, side: Expression): Simplified {
    if (side.op === 'number') return this.simplified(side);
    return this.values.aside(() => {
      this.values.assume(test.value, holds);
      return this.simplified(side);
    });
  }

  /** The node with these operands, unless the value can be had more cheaply. */
  private cheapest(node: Expression, value: Value, operands: Simplified[], checks = false): Simplified {
    if (node.op === 'cell' && value.holder === node.cell && value.constant === undefined)
      return { code: node, cost: ownCostOf(node), value, mayFault: false };
    let next = 0;
    const plain = formOf(mapOperands(node, () => operands[next++].code) as Expression, ...operands);
    if (operands.some(({ mayFault }) => mayFault))
      return { code: plain.code, cost: plain.cost, value, mayFault: true };
    const isAsWritten = value.op === node.op && value.parts.every((part, at) => part === operands[at].value);
    const other = this.formFor(value, isAsWritten ? DEEPEST : 0);
    const isBetter = other && (other.cost < plain.cost || other.code.op === 'cell');
    const { code, cost } = isBetter ? other : plain;
    return { code, cost, value, mayFault: checks && !isBetter };
  }

  private lookedUp(table: number[], index: Value): Value {
    if (!this.tableNumbers.has(table)) this.tableNumbers.set(table, this.tableNumbers.size);
    return (
      this.values.tabulated([index], (entry) => table[entry] ?? 0) ??
      this.values.named(`${this.tableNumbers.get(table)}@${index.id}`, () => undefined)
    );
  }

  /** Only the entries that are possible here need be right. */
  private tableForm({ base: small, entries }: Value, base: Form): Form {
    const inputs = small!.entries.filter((_, index) => small!.possible & (1 << index));
    const at = (input: number): number => entries[input - small!.entries[0]];
    const [low, high] = [inputs[0], inputs[inputs.length - 1]];
    const shifted = (by: number): Form => (by === 0 ? base : formOf(plus(base.code, number(by)), base));
    if (inputs.length === 0) return formOf(number(0));
    const rise = at(low) - low;
    if (rise === (rise | 0) && inputs.every((input) => at(input) === input + rise)) return shifted(rise);

    const others = inputs.filter((input) => at(input) !== at(low));
    const test = this.testFor(small!, base, inputs, others);
    if (test && others.every((input) => at(input) === at(others[0]))) {
      const [yes, no] = [at(others[0]), at(low)];
      if (yes === 1 && no === 0) return test;
      if (yes === 0 && no === 1) return { code: not(test.code), cost: test.cost };
      return formOf({ op: 'choose', condition: test.code, yes: number(yes), no: number(no) }, test);
    }
    // From 0, the index needs no subtraction.
    const first = low > 0 && high < 16 ? 0 : low;
    const table = Array.from({ length: high - first + 1 }, (_, index) => at(first + index) ?? at(low));
    const key = table.join();
    if (!this.tables.has(key)) this.tables.set(key, table);
    const index = first === 0 ? base : formOf({ op: '-', left: base.code, right: number(first) }, base);
    return formOf({ op: 'lookup', values: this.tables.get(key)!, index: index.code }, index);
  }

  /** One comparison that holds for just some of the inputs, which do not include the first. */
  private testFor(small: Value, base: Form, inputs: number[], some: number[]): Form | undefined {
    const isTest = isComparator(small.op) || (small.entries.length === 2 && small.entries[0] === 0);
    if (isTest) return base;
    const compared = (op: '==' | '>', input: number): Form =>
      formOf({ op, left: base.code, right: number(input) }, base);
    if (some.length === 1) return compared('==', some[0]);
    return some[0] === inputs[inputs.length - some.length] ? compared('>', some[0] - 1) : undefined;
  }
}
