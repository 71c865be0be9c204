// Expressions under what is known of their cells: constants are folded, and checks that cannot fail are dropped.
import { LEAST, MOST } from '../../language/arithmetic.js';
import { isEmpty, rangeOfArithmetic } from '../../language/intervals.js';
import { isComparator, opposite } from '../builders.js';
import type { Arithmetic, Comparison, Range } from '../model.js';
import { canHold, rangeOfLookup, satisfying } from '../ranges.js';
import type { Implications } from './implications.js';
import type { RangeEnvironment } from './range-environment.js';
import type { Term } from './working-copy.js';

const MIRRORED = { '==': '==', '!=': '!=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;

/** Records what a term can be. One that has only one value, and cannot fail, becomes that number. */
function settle(term: Term, low: number, high: number, mayFault: boolean): Term {
  term.low = low | 0;
  term.high = high | 0;
  term.mayFault = mayFault;
  if (low === high && !mayFault) term.op = 'number';
  return term;
}

export class ExpressionNarrower {
  /** `reached` collects the constants that are met. */
  constructor(
    private readonly environment: RangeEnvironment,
    private readonly implications: Implications,
    private readonly reached: Set<object> | undefined,
  ) {}

  /** Of a narrowed term. More may have been learned of a cell since it was read. */
  rangeOf({ op, cell, low, high }: Term): Range {
    return op === 'cell' ? [this.environment.low(cell), this.environment.high(cell)] : [low, high];
  }

  /** Gives the term to use from now on: the same one, or one of its parts. */
  narrow(term: Term): Term {
    const { op } = term;
    switch (op) {
      case 'cell':
        return settle(term, this.environment.low(term.cell), this.environment.high(term.cell), false);
      case 'number':
        this.reached?.add(term.source);
        return term;
      case '+':
      case '-':
      case 'min':
      case 'max':
      case '*':
      case '/':
      case 'mod':
        term.first = this.narrow(term.first);
        term.second = this.narrow(term.second);
        return arithmetic(op, term);
      case 'item':
        return this.narrowPlace(term).op === 'cell' ? this.narrow(term) : this.item(term);
      case 'and':
      case 'or':
        return this.logic(term, op === 'and');
      case 'choose':
        return this.choice(term);
      case 'not':
        return negated(term, this.narrow(term.first));
      case 'lookup': {
        const index = (term.first = this.narrow(term.first));
        const range = rangeOfLookup((term.source as { values: number[] }).values, [index.low, index.high]);
        return settle(term, range[0], range[1], index.mayFault);
      }
      default:
        return this.comparison(op, term);
    }
  }

  /** Cuts a row to what its index can reach, which may be one cell. */
  narrowPlace(place: Term): Term {
    if (place.op === 'cell') return place;
    const index = (place.first = this.narrow(place.first));
    place.length = Math.max(1, Math.min(place.length, index.high + 1));
    if (index.op !== 'number') return place;
    place.cell += firstIn(place);
    place.length = 1;
    place.op = 'cell';
    return place;
  }

  /** Learns what a narrowed condition's outcome says of the cells in it. */
  assume(condition: Term, outcome: boolean): void {
    const { op, cell, first, second } = condition;
    if (op === 'cell') {
      this.environment.set(cell, Number(outcome), Number(outcome));
      const implied = this.implications.of(cell, outcome);
      if (implied) this.assume(implied.condition, implied.outcome);
    } else if (op === 'item') this.restrictIndex(condition, outcome ? '!=' : '==', [0, 0]);
    else if (op === 'not') this.assume(first, !outcome);
    else if (op === (outcome ? 'and' : 'or')) {
      this.assume(first, outcome);
      this.assume(second, outcome);
    } else if (isComparator(op)) {
      const holding = outcome ? op : opposite(op);
      this.restrict(first, holding, second);
      this.restrict(second, MIRRORED[holding], first);
    }
  }

  private restrict(side: Term, op: Comparison, other: Term): void {
    if (side.op === 'item') this.restrictIndex(side, op, this.rangeOf(other));
    if (side.op !== 'cell') return;
    const range = satisfying(this.rangeOf(side), op, this.rangeOf(other));
    if (!isEmpty(range)) this.environment.set(side.cell, range[0], range[1]);
  }

  /** The index must be that of a cell which can pass the test. So a flag that only the cleric has says who is acting. */
  private restrictIndex({ cell, length, first: index }: Term, op: Comparison, other: Range): void {
    const { environment } = this;
    const isShifted = index.op === '-' && index.second.op === 'number';
    const slot = isShifted ? index.first : index;
    if (slot.op !== 'cell') return;
    const passes = (offset: number): boolean =>
      canHold(environment.low(cell + offset), environment.high(cell + offset), op, other[0], other[1]);
    let first = 0;
    let last = length - 1;
    while (first <= last && !passes(first)) first++;
    while (first <= last && !passes(last)) last--;
    const shift = isShifted ? index.second.low : 0;
    const low = Math.max(environment.low(slot.cell), first + shift);
    const high = Math.min(environment.high(slot.cell), last + shift);
    if (low <= high) environment.set(slot.cell, low, high);
  }

  private given(condition: Term, outcome: boolean, term: Term): Term {
    const mark = this.environment.mark();
    if (term.op !== 'number') this.assume(condition, outcome);
    const narrowed = this.narrow(term);
    this.environment.undo(mark);
    return narrowed;
  }

  private item(term: Term): Term {
    let low = MOST;
    let high = LEAST;
    for (let cell = term.cell + firstIn(term); cell < term.cell + term.length; cell++) {
      low = Math.min(low, this.environment.low(cell));
      high = Math.max(high, this.environment.high(cell));
    }
    return settle(term, low, high, term.first.mayFault);
  }

  private logic(term: Term, isAnd: boolean): Term {
    const goesOn = Number(isAnd);
    const left = (term.first = this.narrow(term.first));
    if (left.op === 'number') return left.low === goesOn ? this.narrow(term.second) : left;
    const right = (term.second = this.given(left, isAnd, term.second));
    if (right.is(goesOn)) return left;
    const [low, high] = [Math.min(right.low, 1 - goesOn), Math.max(right.high, 1 - goesOn)];
    return settle(term, low, high, left.mayFault || right.mayFault);
  }

  private choice(term: Term): Term {
    const condition = (term.first = this.narrow(term.first));
    if (condition.op === 'number') return this.narrow(condition.low ? term.second : term.third);
    const yes = (term.second = this.given(condition, true, term.second));
    const no = (term.third = this.given(condition, false, term.third));
    if (yes.is(1) && no.is(0)) return settle(condition, 0, 1, condition.mayFault);
    const mayFault = condition.mayFault || yes.mayFault || no.mayFault;
    return settle(term, Math.min(yes.low, no.low), Math.max(yes.high, no.high), mayFault);
  }

  private comparison(op: Comparison, term: Term): Term {
    const whole = this.narrow(term.first);
    const right = (term.second = this.narrow(term.second));
    const left = (term.first = deciding(whole, right));
    const low = Number(!canHold(left.low, left.high, opposite(op), right.low, right.high));
    const high = Number(canHold(left.low, left.high, op, right.low, right.high));
    return settle(term, low, high, left.mayFault || right.mayFault);
  }
}

/** The first cell of a narrowed row that its index can reach. */
export function firstIn({ length, first: index }: Term): number {
  return Math.max(0, Math.min(length - 1, index.low));
}

function negated(term: Term, value: Term): Term {
  const { op, mayFault } = value;
  if (op === 'number') return settle(term, 1 - value.low, 1 - value.low, false);
  if (op === 'not') return settle(value.first, 0, 1, mayFault);
  term.first = value;
  if (isComparator(op)) value.op = opposite(op);
  return settle(isComparator(op) ? value : term, 0, 1, mayFault);
}

/** Drops the operands of a `min` or `max` that lie wholly on the far side of what it is compared with. */
function deciding(side: Term, other: Term): Term {
  const { op } = side;
  if ((op !== 'min' && op !== 'max') || side.mayFault) return side;
  const left = (side.first = deciding(side.first, other));
  const right = (side.second = deciding(side.second, other));
  if (op === 'min' ? left.low > other.high : left.high < other.low) return right;
  if (op === 'min' ? right.low > other.high : right.high < other.low) return left;
  return arithmetic(op, side);
}

/** Its operands are narrowed already. */
function arithmetic(op: Arithmetic, term: Term): Term {
  const { first: left, second: right } = term;
  if (op === 'min' || op === 'max') {
    const isOrdered = left.high <= right.low || right.high <= left.low;
    const takesLeft = left.high <= right.low === (op === 'min');
    if (isOrdered && !(takesLeft ? right : left).mayFault) return takesLeft ? left : right;
  } else if (op !== 'mod') {
    const neutral = op === '+' || op === '-' ? 0 : 1;
    if (right.is(neutral)) return left;
    if ((op === '+' || op === '*') && left.is(neutral)) return right;
  }
  const range = rangeOfArithmetic(op, [left.low, left.high], [right.low, right.high]);
  if (range[0] >= LEAST && range[1] <= MOST) term.fault = undefined;
  const mayFault = term.fault !== undefined || left.mayFault || right.mayFault;
  const low = Math.max(range[0], LEAST);
  const high = Math.min(range[1], MOST);
  return low <= high ? settle(term, low, high, mayFault) : settle(term, LEAST, MOST, mayFault);
}
