// Rewrites a simplified model into the shapes that kernels need.
import { forever, not, read } from '../../model/builders.js';
import {
  ANY,
  type Cell,
  type Expression,
  type Model,
  type Range,
  type Statement,
} from '../../model/model.js';
import { mapBodies, mapCode, mapOperands } from '../../model/walk.js';
import { MOST_SIDES_UNREJECTED } from '../dice.js';
import { END } from '../layout.js';
import { Costs } from './analysis/costs.js';
import { costOfLookup, tabulate, type LookupTable } from './lookup-tables.js';
import { counted, rotated, set, sunk, when, type LoopSite } from './loops.js';

export interface Prepared {
  /**
   * It does what the original does, and no statement is in two places. It has no `repeat`, and no `loop` that
   * reaches its limit. A huge die gives 0 when its draw is rejected.
   */
  model: Model;
  /** The cells of the generator. */
  dice: number[];
  tables: Map<Expression, LookupTable>;
}

type Of<Op> = Extract<Statement, { op: Op }>;

class Preparer implements LoopSite {
  readonly cells: Cell[];
  readonly tables = new Map<Expression, LookupTable>();
  readonly rolled = new Set<number>();
  private readonly costs = new Costs((node) => costOfLookup(node, this.tables));
  private lastLabel = END;

  constructor(
    model: Model,
    private readonly largestExpression: number,
  ) {
    this.cells = [...model.cells];
  }

  cell(role: Cell['role'], range: Range = ANY): number {
    return this.cells.push({ name: '', role, range }) - 1;
  }

  list(statements: Statement[]): Statement[] {
    const out: Statement[] = [];
    for (const original of statements) {
      if (original.op === 'forget') continue;
      if (original.op === 'set' && original.value.op === 'cell' && original.value.cell === original.cell)
        continue;
      const statement = mapOperands(original, (part) => this.expression(part, out));
      out.push(...this.statement(statement as Statement));
    }
    return out;
  }

  private statement(node: Statement): Statement[] {
    if (node.op === 'roll') this.rolled.add(node.cell);
    if (node.op === 'repeat') return counted(node, this);
    if (node.op === 'roll' && node.most > MOST_SIDES_UNREJECTED) return this.retried(node);
    const search = node.op === 'block' ? sunk(node, this) : undefined;
    if (search) return this.list(search);
    if (node.op === 'loop') return rotated(node, --this.lastLabel, this);
    if (node.op === 'block' && node.body.length === 1 && node.body[0].op === 'loop')
      return rotated(node.body[0], node.label, this);
    const whole = mapBodies(node, (body) => this.list(body));
    return [whole.op === 'if' ? this.ordered(whole) : whole];
  }

  private retried(roll: Of<'roll'>): Statement[] {
    const [sides, label] = [this.cell('local'), --this.lastLabel];
    const attempt = [{ ...roll, sides: read(sides) }, when(read(roll.cell), [{ op: 'leave', label }])];
    return [set(sides, roll.sides), { op: 'block', label, body: [forever(attempt)] }];
  }

  /** Only what comes before any region can share the condition's kernel. One face of a die is rare, and goes last. */
  private ordered(branch: Of<'if'>): Statement {
    const { condition, yes, no } = branch;
    const isOneFace =
      condition.op === '==' && condition.left.op === 'cell' && this.rolled.has(condition.left.cell);
    const swaps = no.length > 0 && (isOneFace || this.costs.sum(no) < this.costs.sum(yes));
    return swaps ? when(not(condition), no, yes) : branch;
  }

  expression(whole: Expression, out: Statement[]): Expression {
    if (whole.op === 'number' || whole.op === 'cell') return whole;
    const copy = (part: Expression): Expression => mapOperands(part, copy) as Expression;
    const copied = copy(whole);
    tabulate(copied, this.cells, this.tables);
    return this.split(copied, out);
  }

  /** Moves the parts of a large expression into statements, where a side can be skipped. */
  private split(whole: Expression, out: Statement[]): Expression {
    if (this.costs.of(whole) <= this.largestExpression || this.tables.has(whole)) return whole;
    const cell = this.cell('local');
    const assign = (value: Expression): Statement[] => {
      const statements: Statement[] = [];
      const rest = this.split(value, statements);
      return [...statements, set(cell, rest)];
    };
    if (whole.op === 'and' || whole.op === 'or') {
      out.push(
        ...assign(whole.left),
        when(whole.op === 'and' ? read(cell) : not(read(cell)), assign(whole.right)),
      );
    } else if (whole.op === 'choose') {
      out.push(when(this.split(whole.condition, out), assign(whole.yes), assign(whole.no)));
    } else out.push(set(cell, mapOperands(whole, (part) => this.split(part, out)) as Expression));
    return read(cell);
  }
}

export function prepare(model: Model, largestExpression: number): Prepared {
  const preparer = new Preparer(model, largestExpression);
  const dice = [0, 1, 2, 3].map(() => preparer.cell('state'));
  const code = mapCode(model, (part) => preparer.list(part));
  const { cells, tables } = preparer;
  return { model: { ...code, cells }, dice, tables };
}
