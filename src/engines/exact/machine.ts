import { LIMITS } from '../../format/limits.js';
import { calculate } from '../../language/arithmetic.js';
import type { Expression, Model, Statement } from '../../model/model.js';
import { Liveness } from './liveness.js';
import { findFaceClasses, type LastInClass } from './face-classes.js';
import type { WorkBudget } from './work-budget.js';

/** In the `exit` cell: the weight was dropped from a loop. Lower values are faults. */
export const DROPPED = -1;
export const faultExit = (site: number): number => -2 - site;
export const siteOf = (exit: number): number => -2 - exit;

/** Under this chance, a loop that could go on for ever counts as finished. */
export const NEGLIGIBLE = 1e-15;
/** Nearer to 0 than this, arithmetic is slow and loses its digits. */
export const LEAST_WEIGHT = 1e-300;

type Formula = () => number;

/** One set of cells that every state is loaded into in turn, and all that the parts of a solution share. */
export class Machine {
  /** The model's cells, then the solver's own. */
  readonly cells: Int32Array;
  /** Holds how a block finished: the index of one of its exits, `DROPPED` or a fault. */
  readonly exit: number;
  /** Two cells for keys that are not part of a state. */
  readonly spare: number;
  /** Here on, one cell for each depth of loop: the rounds it has left. */
  readonly counters: number;
  readonly liveness: Liveness;
  readonly bigDice: Map<Statement, LastInClass>;
  /** The exit for the first number that left 32 bits, or 0. */
  overflow = 0;
  /** The nodes of the formulas made since a step was last given its price in work. */
  unpriced = 0;

  /** Loops that could go on for ever are followed until `cutoff` of their weight is left. */
  constructor(
    readonly model: Model,
    /** The cells that are read after each tick. */
    readonly watched: number[],
    readonly budget: WorkBudget,
    readonly cutoff: number,
  ) {
    this.exit = model.cells.length;
    this.spare = this.exit + 1;
    this.counters = this.spare + 2;
    this.cells = new Int32Array(this.counters + LIMITS.modelDepth);
    this.liveness = new Liveness(budget);
    this.bigDice = findFaceClasses(this);
  }

  /** Something that does the write, and gives `next`. */
  assignment<Next>(statement: Statement & { op: 'set' | 'store' }, next: Next): () => Next {
    const [{ cells }, { cell }, value] = [this, statement, this.formula(statement.value)];
    if (statement.op === 'set') return () => ((cells[cell] = value()), next);
    const index = this.formula(statement.index);
    return () => {
      const position = index();
      // The fault that guards the index may belong to another subproblem.
      if (position >= 0 && position < statement.length) cells[cell + position] = value();
      return next;
    };
  }

  formula(expression: Expression): Formula {
    const { cells } = this;
    this.unpriced++;
    switch (expression.op) {
      case 'number': {
        const { value } = expression;
        return () => value;
      }
      case 'cell': {
        const { cell } = expression;
        return () => cells[cell];
      }
      case 'item': {
        const [{ cell }, index] = [expression, this.formula(expression.index)];
        return () => cells[cell + index()];
      }
      case 'lookup': {
        const [{ values }, index] = [expression, this.formula(expression.index)];
        return () => values[index()] ?? 0;
      }
      case 'not': {
        const value = this.formula(expression.value);
        return () => (value() ? 0 : 1);
      }
      case 'choose': {
        const { condition, yes, no } = expression;
        const [test, ifYes, ifNo] = [condition, yes, no].map((part) => this.formula(part));
        return () => (test() ? ifYes() : ifNo());
      }
    }
    const { op } = expression;
    const [left, right] = [this.formula(expression.left), this.formula(expression.right)];
    if (op === 'and') return () => left() && right();
    if (op === 'or') return () => left() || right();
    const site = 'fault' in expression ? expression.fault : undefined;
    if (site === undefined) return () => calculate(op, left(), right());
    return () => {
      const value = calculate(op, left(), right());
      if (value !== (value | 0)) this.overflow ||= faultExit(site);
      return value | 0;
    };
  }
}
