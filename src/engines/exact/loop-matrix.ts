// A long loop, such as the rounds of a whole fight, meets the same states in round after round. So where each leads is
// kept as a sparse matrix, and a round is one product with it. Those who leave the loop are sent on once, at the end.
import { ON } from './liveness.js';
import { LEAST_WEIGHT, type Machine } from './machine.js';
import type { MemoisedBlock } from './memoised-block.js';
import { StateTable, widened } from './state-table.js';

/** If it has met this many times as many states as are still going round, they do not come again. */
const MOST_LEFT_BEHIND = 4;

/** The weight of each of some states, by their rows. */
interface Going {
  states: number[];
  weights: number[];
}

export class LoopMatrix {
  /** A state's counter stays as it was when it came. Its weight is that of all the rounds that it has begun. */
  private readonly states: StateTable;
  /** For each state that has been followed: its entry in the block, and where its edges begin and end. */
  private followed: { entry: number; from: number; to: number }[] = [];
  private edges = 0;
  private targets = new Int32Array(0);
  private chances = new Float64Array(0);
  /** All zeros between rounds. */
  private gathered = new Float64Array(0);
  private readonly goesOn: number;

  /** `block` is the loop's body. `leave` sends on the state in the machine's cells, by its `exit` cell. */
  constructor(
    private readonly machine: Machine,
    private readonly block: MemoisedBlock,
    columns: number[],
    private readonly counter: number,
    private readonly leave: (weight: number) => void,
  ) {
    this.states = new StateTable(machine, columns);
    this.goesOn = block.exits.indexOf(ON);
  }

  /**
   * Takes the waiting states through up to `most` rounds, and gives how many. It stops short of anyone's last round,
   * and once the weight that is left `isSpent`.
   */
  advance(waiting: StateTable, most: number, isSpent: (left: number) => boolean): number {
    const { states, counter } = this;
    const { cells } = this.machine;
    let going: Going = { states: [], weights: [] };
    for (let row = 0; row < waiting.count; row++) {
      waiting.load(row);
      most = Math.min(most, cells[counter]);
      going.states.push(states.place());
      going.weights.push(waiting.weights[row]);
    }
    const isWorthIt = (): boolean =>
      going.states.length > 0 &&
      !isSpent(going.weights.reduce((sum, weight) => sum + weight, 0)) &&
      states.count <= MOST_LEFT_BEHIND * going.states.length;
    let rounds = 0;
    for (; rounds < most && isWorthIt(); rounds++) going = this.round(going);
    waiting.clear();
    going.states.forEach((state, at) => {
      states.load(state);
      cells[counter] -= rounds;
      waiting.add(going.weights[at]);
    });
    this.sendLeavers();
    states.clear();
    [this.followed, this.edges] = [[], 0];
    return rounds;
  }

  private round({ states: from, weights }: Going): Going {
    const { machine, states } = this;
    for (const state of from) this.followed[state] ??= this.follow(state);
    if (this.gathered.length < states.count)
      this.gathered = widened(this.gathered, 2 * states.count, machine);
    const { followed, targets, chances, gathered } = this;
    const reached: number[] = [];
    for (let at = 0; at < from.length; at++) {
      const { from: first, to: last } = followed[from[at]];
      states.weights[from[at]] += weights[at];
      machine.budget.spend(6 + last - first);
      for (let edge = first; edge < last; edge++) {
        const share = weights[at] * chances[edge];
        if (share < LEAST_WEIGHT) continue;
        if (gathered[targets[edge]] === 0) reached.push(targets[edge]);
        gathered[targets[edge]] += share;
      }
    }
    const next = { states: reached, weights: reached.map((state) => gathered[state]) };
    for (const state of reached) gathered[state] = 0;
    return next;
  }

  private follow(state: number): LoopMatrix['followed'][number] {
    const { machine, block, states } = this;
    const { firsts, outcomes } = block;
    states.load(state);
    const [entry, from] = [block.entry(), this.edges];
    const needed = from + firsts[entry + 1] - firsts[entry];
    if (needed > this.targets.length) {
      this.targets = widened(this.targets, Math.ceil(1.5 * needed), machine);
      this.chances = widened(this.chances, this.targets.length, machine);
    }
    for (let outcome = firsts[entry]; outcome < firsts[entry + 1]; outcome++) {
      if (!this.staysBy(outcome)) continue;
      states.load(state);
      outcomes.load(outcome);
      this.targets[this.edges] = states.place();
      this.chances[this.edges++] = outcomes.weights[outcome];
    }
    return { entry, from, to: this.edges };
  }

  private sendLeavers(): void {
    const { states } = this;
    const { firsts, outcomes } = this.block;
    this.followed.forEach(({ entry }, state) => {
      for (let outcome = firsts[entry]; outcome < firsts[entry + 1]; outcome++) {
        if (this.staysBy(outcome)) continue;
        states.load(state);
        outcomes.load(outcome);
        this.leave(states.weights[state] * outcomes.weights[outcome]);
      }
    });
  }

  /** An outcome's first column is its exit. A fault's is negative. */
  private staysBy(outcome: number): boolean {
    return this.goesOn >= 0 && this.block.outcomes.valueAt(outcome, 0) === this.goesOn;
  }
}
