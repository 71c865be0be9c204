// The copy of a model's code that range analysis changes in place, pass after pass.
// Every node has the same fields, which is several times quicker to go through than the model's own many shapes.
import type { Expression, Range, Statement } from '../model.js';

/** An expression, and what the last pass found it to be. A `number` is its `low`. */
export class Term {
  op: Expression['op'];
  low = 0;
  high = 0;
  /** The site of its own check for overflow, until that is known not to fail. */
  fault: number | undefined = undefined;
  /** Whether it or any part of it has such a check. */
  mayFault = false;
  cell = 0;
  length = 1;
  /** Its operands, in order. Any that it lacks is the term itself. */
  first: Term = this;
  second: Term = this;
  third: Term = this;

  constructor(readonly source: Expression) {
    this.op = source.op;
    switch (source.op) {
      case 'number':
        this.low = this.high = source.value | 0;
        break;
      case 'cell':
        this.cell = source.cell;
        break;
      case 'item':
        this.cell = source.cell;
        this.length = source.length;
        this.first = new Term(source.index);
        break;
      case 'lookup':
        this.first = new Term(source.index);
        break;
      case 'not':
        this.first = new Term(source.value);
        break;
      case 'choose':
        this.first = new Term(source.condition);
        this.second = new Term(source.yes);
        this.third = new Term(source.no);
        break;
      default:
        this.first = new Term(source.left);
        this.second = new Term(source.right);
        this.fault = (source as { fault?: number }).fault;
    }
  }

  is(value: number): boolean {
    return this.op === 'number' && this.low === value;
  }

  toExpression(): Expression {
    const { op, cell, first, second, fault } = this;
    if (op === 'number') return { op, value: this.low };
    if (op === 'cell') return { op, cell };
    const left = first.toExpression();
    if (op === 'item') return { op, cell, length: this.length, index: left };
    if (op === 'lookup') return { op, values: (this.source as { values: number[] }).values, index: left };
    if (op === 'not') return { op, value: left };
    const right = second.toExpression();
    if (op === 'choose') return { op, condition: left, yes: right, no: this.third.toExpression() };
    const operation = fault === undefined ? { op, left, right } : { op, left, right, fault };
    if (op !== '*' && op !== '/' && op !== 'mod') return operation as Expression;
    const ranges: [Range, Range] = [
      [first.low, first.high],
      [second.low, second.high],
    ];
    return { ...operation, ranges } as Expression;
  }
}

const UNUSED = new Term({ op: 'number', value: 0 });

/** A list of statements. It is copied only when a pass first comes to it, so dead code costs nothing. */
export class Body {
  private copied: Step[] | undefined = undefined;
  /** In a loop: the cells that the last pass saw it write. */
  written: number[] | undefined = undefined;

  constructor(readonly source: Statement[]) {}

  get steps(): Step[] {
    return (this.copied ??= this.source.map((statement) => new Step(statement)));
  }

  set steps(steps: Step[]) {
    this.copied = steps;
  }

  toStatements(): Statement[] {
    return this.steps.map((step) => step.toStatement());
  }
}

const NO_BODY = new Body([]);

/** A statement. The cell that it writes is a term too: a `cell`, or an `item` of a row. */
export class Step {
  op: Statement['op'];
  place = UNUSED;
  first = UNUSED;
  second = UNUSED;
  /** The most that a `roll` gives. */
  most = 0;
  /** With `otherwise`: the sides of an `if`, or a loop's body and its overrun. */
  body = NO_BODY;
  otherwise = NO_BODY;

  constructor(readonly source: Statement) {
    this.op = source.op;
    switch (source.op) {
      case 'set':
        this.place = new Term({ op: 'cell', cell: source.cell });
        this.first = new Term(source.value);
        break;
      case 'store':
        this.place = new Term({ op: 'item', cell: source.cell, length: source.length, index: source.index });
        this.first = new Term(source.value);
        break;
      case 'roll':
        this.first = new Term(source.sides);
        this.most = source.most;
        break;
      case 'chance':
        this.first = new Term(source.hits);
        this.second = new Term(source.outOf);
        break;
      case 'if':
        this.first = new Term(source.condition);
        this.body = new Body(source.yes);
        this.otherwise = new Body(source.no);
        break;
      case 'repeat':
        this.first = new Term(source.count);
        this.body = new Body(source.body);
        break;
      case 'loop':
        this.body = new Body(source.body);
        this.otherwise = new Body(source.overrun);
        break;
      case 'block':
        this.body = new Body(source.body);
    }
  }

  toStatement(): Statement {
    const { source, place, first, body, otherwise } = this;
    switch (source.op) {
      case 'set':
      case 'store': {
        const { cell, length } = place;
        const value = first.toExpression();
        return place.op === 'cell'
          ? { op: 'set', cell, value }
          : { op: 'store', cell, length, index: place.first.toExpression(), value };
      }
      case 'roll':
        return { ...source, sides: first.toExpression(), most: this.most };
      case 'chance':
        return { ...source, hits: first.toExpression(), outOf: this.second.toExpression() };
      case 'if':
        return {
          op: 'if',
          condition: first.toExpression(),
          yes: body.toStatements(),
          no: otherwise.toStatements(),
        };
      case 'repeat':
        return { op: 'repeat', count: first.toExpression(), body: body.toStatements() };
      case 'loop':
        return { ...source, body: body.toStatements(), overrun: otherwise.toStatements() };
      case 'block':
        return { op: 'block', label: source.label, body: body.toStatements(), assumed: source.assumed };
      default:
        return source;
    }
  }
}
