// Takes out what a model works out twice. Rules are inlined, so a turn asks again and again whether the actor has
// ended and what their role's figures are. No draw or fault is added, removed or moved.
import { ONE, plus, read } from '../../../model/builders.js';
import { ANY, FLAG, type Cell, type Expression, type Model, type Statement } from '../../../model/model.js';
import { removeDeadCode } from '../../../model/optimise/dead-code.js';
import { eachStatement, jumpsAway, mapCode, mapOperands, mayFault } from '../../../model/walk.js';
import { Costs } from '../analysis/costs.js';
import { rowsOf } from '../analysis/rows.js';
import { set, when } from '../loops.js';
import { ExpressionSimplifier } from './expressions.js';
import { KnownCells } from './known-cells.js';
import { isFlag, Values, type Value } from './values.js';

type Of<Op> = Extract<Statement, { op: Op }>;

/** What a cell holds after a branch. Nothing may be known of it. */
interface Merged {
  cell: number;
  value?: Value;
}

/** A loop of so many rounds, each of this cost, is written out. Its counter is then a constant in each. */
const UNROLLED = { rounds: 12, cost: 100 };
/** A heavier branch stays a branch. */
const MOST_FLATTENED = 40;

/** The bound in a counter's step may differ by lane, and matters only to range analysis. */
function plainStep(node: Statement, cells: Cell[]): Statement {
  if (
    node.op !== 'set' ||
    cells[node.cell].tag?.is !== 'counter' ||
    node.value.op !== '+' ||
    mayFault(node.value)
  )
    return node;
  const { left } = node.value;
  return left.op === 'min' && left.left.op === 'cell' && left.left.cell === node.cell
    ? set(node.cell, plus(read(node.cell), ONE))
    : node;
}

function onlySets(statements: Statement[]): boolean {
  return statements.every((statement) =>
    statement.op === 'if'
      ? !mayFault(statement.condition) && onlySets(statement.yes) && onlySets(statement.no)
      : statement.op === 'set' && !mayFault(statement.value),
  );
}

/** A mark that changes must outdate what is put in the cells of its row. */
function marksLast(cells: number[]): number[] {
  return cells.sort((a, b) => a - b);
}

/** Whether no more is known of a value than that the cell holds it. */
function isMystery({ op, holder }: Value, cell: number): boolean {
  return op === 'opaque' && holder === cell;
}

class Simplifier {
  private readonly values = new Values();
  private readonly known: KnownCells;
  private readonly expressions: ExpressionSimplifier;
  private readonly costs = new Costs(
    () => undefined,
    () => true,
  );

  constructor(
    rows: Map<number, number>,
    private readonly cells: Cell[],
  ) {
    this.known = new KnownCells(rows, cells, this.values);
    this.expressions = new ExpressionSimplifier(this.values, this.known);
  }

  list(statements: Statement[], out: Statement[] = []): Statement[] {
    for (const statement of statements) {
      if (jumpsAway(out)) break;
      this.statement(plainStep(statement, this.cells), out);
    }
    return out;
  }

  private statement(node: Statement, out: Statement[]): void {
    const { known, values, expressions } = this;
    switch (node.op) {
      case 'set': {
        const { code, value } = expressions.simplified(node.value);
        known.write(node.cell, values.within(value, this.cells[node.cell].range));
        return void out.push(set(node.cell, code));
      }
      case 'store': {
        const [index, given] = [node.index, node.value].map((operand) => expressions.simplified(operand));
        if (index.code.op === 'number' && index.code.value >>> 0 < node.length)
          return this.statement(set(node.cell + index.code.value, node.value), out);
        known.store(node, index.value, given.value);
        return void out.push({ ...node, index: index.code, value: given.code });
      }
      case 'roll':
      case 'chance':
        out.push(mapOperands(node, (operand) => this.expression(operand)) as Statement);
        return known.write(node.cell);
      case 'forget':
        out.push(node);
        return known.forget(node);
      case 'if':
        return this.branch(node, out);
      case 'repeat':
        return this.repeat(node, out);
      case 'loop':
        this.forgetWrittenIn(node.body);
        return void out.push({ ...node, body: this.apart(node.body), overrun: this.apart(node.overrun) });
      case 'block':
        return void out.push({ ...node, body: this.apart(node.body) });
      case 'note':
        return;
      default:
        out.push(node);
    }
  }

  private expression(node: Expression): Expression {
    return this.expressions.simplified(node).code;
  }

  private repeat(node: Of<'repeat'>, out: Statement[]): void {
    const count = this.expression(node.count);
    const isLight = count.op === 'number' && this.costs.sum(node.body) <= UNROLLED.cost;
    if (isLight && count.value <= UNROLLED.rounds) {
      for (let round = 0; round < count.value; round++) this.list(node.body, out);
      return;
    }
    this.forgetWrittenIn(node.body);
    out.push({ op: 'repeat', count, body: this.apart(node.body) });
  }

  private forgetWrittenIn(body: Statement[]): void {
    eachStatement(body, (statement) => {
      if ('length' in statement) this.known.forget(statement);
      else if ('cell' in statement && !this.known.isUnseen(statement.cell)) this.known.write(statement.cell);
    });
  }

  /** Code that may be left at any point. Afterwards, nothing is known of what it writes. */
  private apart(statements: Statement[]): Statement[] {
    const { known } = this;
    const mark = known.written.length;
    const out = this.values.aside(() => this.list(statements));
    for (const cell of new Set(known.written.splice(mark))) if (!known.isUnseen(cell)) known.put(cell);
    return out;
  }

  private branch(node: Of<'if'>, out: Statement[]): void {
    const { known, values } = this;
    const test = this.expressions.simplified(node.condition);
    if (test.code.op === 'number') return void this.list(test.code.value ? node.yes : node.no, out);
    const [yes, no] = [this.side(node.yes, test.value, true), this.side(node.no, test.value, false)];
    const whole = when(test.code, yes.code, no.code);
    const written = [...new Set([...yes.left.keys(), ...no.left.keys()])];
    const [yesJumps, noJumps] = [jumpsAway(yes.code), jumpsAway(no.code)];
    if (yesJumps || noJumps) {
      values.assume(test.value, noJumps);
      const { left } = yesJumps ? no : yes;
      for (const cell of marksLast([...left.keys()])) known.put(cell, left.get(cell));
      // A block around it must still forget what the other side wrote.
      for (const cell of written) known.written.push(cell);
      return void out.push(whole);
    }
    const merged: Merged[] = [];
    for (const cell of marksLast(written)) {
      // A local that only one side sets is most likely not read again.
      if (known.isUnseen(cell) && !(yes.left.has(cell) && no.left.has(cell))) continue;
      const [a, b] = [yes, no].map(({ left }) => (left.has(cell) ? left.get(cell) : known.valueOf(cell)));
      const isKnown =
        a && b && !known.isMark(cell) && (a === b || !(isMystery(a, cell) && isMystery(b, cell)));
      merged.push({ cell, value: isKnown ? values.choose(test.value, a, b) : undefined });
    }
    this.join(whole, merged, out);
  }

  /** Gives its code, and what it leaves in each cell that it writes. */
  private side(
    statements: Statement[],
    test: Value,
    holds: boolean,
  ): { code: Statement[]; left: Map<number, Value | undefined> } {
    const { known, values } = this;
    const left = new Map<number, Value | undefined>();
    if (statements.length === 0) return { code: [], left };
    return values.aside(() => {
      const mark = known.written.length;
      values.assume(test, holds);
      const code = this.list(statements);
      while (known.written.length > mark) {
        const cell = known.written.pop()!;
        if (!left.has(cell)) left.set(cell, known.peek(cell));
      }
      return { code, left };
    });
  }

  /**
   * What a light branch leaves in a cell is worked out before it instead, where that came to less than a choice.
   * The branch is then dead code, unless it does more.
   */
  private join(whole: Statement, merged: Merged[], out: Statement[]): void {
    const { known, cells } = this;
    const cost = onlySets([whole]) ? this.costs.of(whole) : Infinity;
    const isFlattened = cost <= MOST_FLATTENED;
    const changed = isFlattened ? merged.filter(({ cell }) => !known.isMark(cell)) : [];
    const forms = changed.map(({ value }) => {
      const form = value && value.op !== 'choose' ? this.expressions.formFor(value) : undefined;
      return form && form.cost <= cost + 2 ? form : undefined;
    });
    const takesAll = forms.every((form) => form);
    const copies = changed.flatMap(({ cell, value }, index) => {
      if (!forms[index] || !(takesAll || value!.op === 'table')) return [];
      const held = cells.push({ name: '', role: 'local', range: isFlag(value!) ? FLAG : ANY }) - 1;
      out.push(set(held, forms[index].code));
      return [set(cell, read(held))];
    });
    out.push(whole, ...copies);
    for (const { cell, value } of merged)
      known.put(cell, value && this.values.within(value, cells[cell].range));
  }
}

export function simplify(model: Model): Model {
  const [cells, rows] = [[...model.cells], rowsOf(model)];
  const simplified = mapCode(model, (part) => new Simplifier(rows, cells).list(part));
  return removeDeadCode({ ...simplified, cells }, { cells: model.readings, draws: true, faults: true });
}
