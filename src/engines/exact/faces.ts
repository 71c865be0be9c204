// Which faces of a big die the code can tell apart. The die is followed from its roll until no live cell
// depends on it, to gather the terms that the code looks at. Faces on which they all agree are one outcome.
import { LEAST, MOST } from '../../language/arithmetic.js';
import { OVER, type Expression, type Range, type Statement } from '../../model/model.js';
import { END, liveBefore, ON, type Cells, type Exit } from './effects.js';
import type { Machine } from './machine.js';
import { apart, choice, constant, DIE, oneOf, operation, type Term } from './terms.js';

/** Up to here it is quicker to try every face. */
const SMALL_DIE = 128;
const LARGEST_TERM = 200;
const LIFE: Exit = -3;

/** The last face, from `face` up to `sides`, that is like it for the state in the machine's cells. */
export type LastLike = (face: number, sides: number) => number;

/** The cells written since the roll. Undefined where the die has not been rolled, or no longer matters. */
type Written = Map<number, Term> | undefined;

export function surveyDice(machine: Machine): Map<Statement, LastLike> {
  const { model, effects } = machine;
  const stop: Statement = {
    op: 'if',
    condition: { op: 'cell', cell: OVER },
    yes: [{ op: 'leave', label: LIFE }],
    no: [],
  };
  const round: Statement[] = [...model.reading, stop, { op: 'block', label: END, body: model.tick }];
  const life: Statement[] = [
    { op: 'block', label: END, body: model.start },
    { op: 'block', label: LIFE, body: [{ op: 'repeat', count: { op: 'number', value: 2 }, body: round }] },
  ];
  const liveAfter = new Map<Statement, Cells>();
  const mark = (statements: Statement[], liveAt: (exit: Exit) => Cells): void => {
    const lives = effects.lives(statements, liveAt);
    statements.forEach((statement, place) => {
      const after = lives[place + 1];
      liveAfter.set(statement, after);
      const label = statement.op === 'block' ? statement.label : ON;
      const outside = (exit: Exit): Cells => (exit === ON || exit === label ? after : liveAt(exit));
      if (statement.op === 'if') [statement.yes, statement.no].forEach((arm) => mark(arm, outside));
      if (statement.op === 'block') mark(statement.body, outside);
      if (statement.op === 'repeat') {
        const again = after | liveBefore(effects.ofAll(statement.body), outside);
        mark(statement.body, (exit) => (exit === ON ? again : liveAt(exit)));
      }
    });
  };
  mark(life, () => effects.set(machine.watched));

  const rolls = [...liveAfter.keys()].filter(
    (statement) => statement.op === 'roll' && statement.most > SMALL_DIE,
  );
  const looks = new Map(rolls.map((roll) => [roll, new Survey(machine, roll, liveAfter).of(life)]));
  const reads = (terms: Term[]): Cells => terms.reduce((cells, term) => cells | term.reads, 0n);
  effects.consult(new Map([...looks].map(([roll, terms]) => [roll, reads(terms)])));
  return new Map([...looks].map(([roll, terms]) => [roll, lastLike(terms, machine)]));
}

function lastLike(terms: Term[], { meter }: Machine): LastLike {
  const work = 30 * terms.reduce((size, term) => size + term.size, 0);
  const alike = (faces: Range): boolean => {
    meter.spend(work);
    return terms.every((term) => !term.given(faces).varies);
  };
  return (face, sides) => {
    if (sides <= SMALL_DIE) return face;
    let [last, stride] = [face, 1];
    for (; last + stride <= sides && alike([face, last + stride]); stride *= 2) last += stride;
    for (stride >>= 1; stride > 0; stride >>= 1) {
      if (last + stride <= sides && alike([face, last + stride])) last += stride;
    }
    return last;
  };
}

class Survey {
  private readonly seen = new Set<Term>();
  private readonly left = new Map<Exit, Written>();
  private rolled = false;

  constructor(
    private readonly machine: Machine,
    private readonly roll: Statement,
    private readonly liveAfter: Map<Statement, Cells>,
  ) {}

  of(life: Statement[]): Term[] {
    this.sequence(life, undefined)?.forEach((term) => this.see(term));
    return [...this.seen];
  }

  private see(term: Term): void {
    if (term.hasDie) this.seen.add(term);
  }

  private unknown(cell: number): Term {
    return apart(() => this.machine.model.cells[cell].range);
  }

  private read(cell: number, written: Map<number, Term>): Term {
    const { cells, effects } = this.machine;
    return written.get(cell) ?? apart(() => [cells[cell], cells[cell]], effects.cell(cell));
  }

  /** A term is let go of before it grows slow to work out. */
  private bounded(cell: number, term: Term): Term {
    if (term.size <= LARGEST_TERM) return term;
    this.see(term);
    return this.unknown(cell);
  }

  private term(expression: Expression, written: Map<number, Term>): Term {
    const term = (part: Expression): Term => this.term(part, written);
    switch (expression.op) {
      case 'number':
        return constant(expression.value);
      case 'cell':
        return this.read(expression.cell, written);
      case 'item': {
        const index = term(expression.index);
        const items = Array.from({ length: expression.length }, (_, place) =>
          this.read(expression.cell + place, written),
        );
        const among = (from: number, to: number): Term => {
          const middle = (from + to) >> 1;
          if (middle === from) return items[from];
          return choice(operation('<', index, constant(middle)), among(from, middle), among(middle, to));
        };
        return among(0, items.length);
      }
      case 'not':
        return operation('==', term(expression.value), constant(0));
      case 'choose':
        return choice(term(expression.condition), term(expression.yes), term(expression.no));
      case 'and':
        return choice(term(expression.left), term(expression.right), constant(0));
      case 'or':
        return choice(term(expression.left), constant(1), term(expression.right));
      default: {
        const value = operation(expression.op, term(expression.left), term(expression.right));
        if ('fault' in expression && expression.fault !== undefined) {
          this.see(operation('<', value, constant(LEAST)));
          this.see(operation('>', value, constant(MOST)));
        }
        return value;
      }
    }
  }

  private joined(a: Written, b: Written): Written {
    if (!a || !b) return a ?? b;
    const both = (cell: number): Term =>
      a.get(cell) === b.get(cell)
        ? a.get(cell)!
        : this.bounded(cell, oneOf(this.read(cell, a), this.read(cell, b)));
    return new Map([...a.keys(), ...b.keys()].map((cell) => [cell, both(cell)]));
  }

  private sequence(statements: Statement[], written: Written): Written {
    const { effects, meter } = this.machine;
    for (const statement of statements) {
      meter.spend(written ? 200 + 50 * written.size : 5);
      const after = this.statement(statement, written);
      const live =
        after && [...after].filter(([cell]) => this.liveAfter.get(statement)! & effects.cell(cell));
      written = live?.some(([, term]) => term.hasDie) ? new Map(live) : undefined;
    }
    return written;
  }

  private statement(statement: Statement, written: Written): Written {
    const look = (...expressions: Expression[]): void => {
      if (written) for (const expression of expressions) this.see(this.term(expression, written));
    };
    const writing = (cell: number, term: Term): Written => written && new Map(written).set(cell, term);
    switch (statement.op) {
      case 'set':
        return (
          written &&
          writing(statement.cell, this.bounded(statement.cell, this.term(statement.value, written)))
        );
      case 'store':
        look(statement.index, statement.value);
        return this.overwritten(statement, written);
      case 'roll': {
        look(statement.sides);
        // In a later round of a loop, the same roll is just another die.
        if (statement !== this.roll || this.rolled)
          return writing(statement.cell, this.unknown(statement.cell));
        this.rolled = true;
        return new Map([[statement.cell, DIE]]);
      }
      case 'chance':
        look(statement.hits, statement.outOf);
        return writing(statement.cell, this.unknown(statement.cell));
      case 'if':
        look(statement.condition);
        return this.joined(this.sequence(statement.yes, written), this.sequence(statement.no, written));
      case 'repeat': {
        look(statement.count);
        const entering = written ?? this.sequence(statement.body, undefined);
        const head = this.overwritten(statement, entering);
        if (!head) return undefined;
        this.sequence(statement.body, head)?.forEach(
          (term, cell) => term === head.get(cell) || this.see(term),
        );
        return head;
      }
      case 'block': {
        const after = this.joined(this.sequence(statement.body, written), this.left.get(statement.label));
        this.left.delete(statement.label);
        return after;
      }
      case 'leave':
      case 'end': {
        const exit = statement.op === 'end' ? END : statement.label;
        this.left.set(exit, this.joined(this.left.get(exit), written));
        return undefined;
      }
      case 'fault':
        return undefined;
      case 'forget':
      case 'note':
        return this.overwritten(statement, written);
    }
  }

  /** After a statement that may give the cells it writes any value that the die has no part in. */
  private overwritten(statement: Statement, written: Written): Written {
    if (!written) return undefined;
    const { effects } = this.machine;
    const after = new Map(written);
    for (const cell of effects.list(effects.of(statement).writes)) {
      const old = written.get(cell);
      after.set(cell, old?.hasDie ? oneOf(old, this.unknown(cell)) : this.unknown(cell));
    }
    return after;
  }
}
