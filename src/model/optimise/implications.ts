// What a flag says of the branch that set it. After `if a { flag = b } else { flag = 0 }`, a flag that is set means
// that `a` held. That is how `a and b` is lowered when `b` needs statements, as a call to a rule does.
import type { Step, Term } from './working-copy.js';

/** A flag is tested soon after it is set. Looking further back would take time that grows with the square of the code. */
const MOST_WRITES_BETWEEN = 100;

interface Implication {
  flag: number;
  /** If the flag is this, `condition` was `outcome`. */
  when: boolean;
  condition: Term;
  outcome: boolean;
  /** How many writes came before the branch, and before its end. */
  before: number;
  after: number;
}

export class Implications {
  /** Those of the branches that are sure to have run, in order. */
  private open: Implication[] = [];

  /** `written` is the cell of each write so far. */
  constructor(private readonly written: number[]) {}

  /** Of a narrowed branch, at its end. */
  note({ first: condition, body, otherwise }: Step, before: number): void {
    this.noteSide(body.steps, condition, false, before);
    this.noteSide(otherwise.steps, condition, true, before);
  }

  private noteSide(side: Step[], condition: Term, outcome: boolean, before: number): void {
    if (side.length === 0) return;
    const { place, first: value } = side[side.length - 1];
    if (place.op !== 'cell' || value.op !== 'number') return;
    const after = this.written.length;
    this.open.push({ flag: place.cell, when: value.low === 0, condition, outcome, before, after });
  }

  mark(): number {
    return this.open.length;
  }

  /** Forgets those since a mark, where paths join that may not have run their branches. */
  undo(mark: number): void {
    if (this.open.length > mark) this.open.length = mark;
  }

  /** Narrows a loop's body with none, since a later write in it comes before the next round. */
  aside<T>(narrow: () => T): T {
    const { open } = this;
    this.open = [];
    const result = narrow();
    this.open = open;
    return result;
  }

  /** The condition and its outcome, if nothing that it reads has been written since. */
  of(flag: number, value: boolean): Implication | undefined {
    const { open, written } = this;
    for (let index = open.length - 1; index >= 0; index--) {
      const found = open[index];
      if (written.length - found.before > MOST_WRITES_BETWEEN) break;
      if (found.flag !== flag || found.when !== value) continue;
      const isStale = written.includes(flag, found.after) || this.hasChanged(found.condition, found.before);
      return isStale ? undefined : found;
    }
    return undefined;
  }

  /** Whether any cell that a term reads has been written, after so many writes. */
  private hasChanged(term: Term, since: number): boolean {
    const { op, cell, length, first, second, third } = term;
    if (op === 'cell' || op === 'item') {
      for (let at = since; at < this.written.length; at++)
        if (this.written[at] >= cell && this.written[at] < cell + length) return true;
    }
    if (op === 'cell' || op === 'number') return false;
    return [first, second, third].some((part) => part !== term && this.hasChanged(part, since));
  }
}
