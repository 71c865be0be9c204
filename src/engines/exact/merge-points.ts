// State merging. Between draws, a state runs alone from one instruction to the next. Before each draw it waits at
// a merge point, where it joins every other state that has the same live cells.
import type { Statement } from '../../model/model.js';
import { remembered } from '../../model/remembered.js';
import type { CellSet } from './liveness.js';
import { DROPPED, NEGLIGIBLE, type Machine } from './machine.js';
import type { Suspect } from './work-budget.js';
import { LoopMatrix } from './loop-matrix.js';
import type { MemoisedBlock } from './memoised-block.js';
import type { StateTable } from './state-table.js';
import { cannotTerminate } from './non-termination.js';

export interface Instruction {
  live: CellSet;
  work: number;
  /** Does its work, and gives the next. A merge point has a `queue` instead. */
  run: (() => Instruction) | undefined;
  queue: StateTable | undefined;
}

/** Sends on every state that waits at one merge point. */
export type Drain = () => void;

interface Loop {
  statement: Statement & { op: 'repeat' | 'loop' };
  counter: number;
  /** States wait here for a round, while `spare` takes those for the next. */
  head: Instruction;
  spare: StateTable;
  round: Instruction;
  /** Of the merge points in its body. */
  drains: Drain[];
  /** If a round is remembered whole: its block, and where each of that one's exits leads. */
  whole?: { block: MemoisedBlock; targets: Instruction[] };
}

/** Rounds after which a loop is suspected of never ending. */
const PATIENCE = 100;
/** Rounds after which a loop is long enough to be worth a matrix. */
const LONG = 4;
/** A share of the budget. */
const HURRIED = 0.5;

function totalWeight({ weights, count }: StateTable): number {
  let total = 0;
  for (let row = 0; row < count; row++) total += weights[row];
  return total;
}

/** What happens at each kind of merge point, for one enumerator. */
export class MergePoints {
  /** `lost` gathers the weight that faults or is dropped, by the `exit` cell. */
  constructor(
    private readonly machine: Machine,
    private readonly lost: StateTable,
  ) {}

  /** Runs the state in the machine's cells as far as the next merge point. */
  follow(step: Instruction, weight: number): void {
    const { machine } = this;
    let work = 2;
    for (; step.run && !machine.overflow; step = step.run()) work += step.work;
    machine.budget.spend(2 * work);
    if (!machine.overflow) return step.queue!.add(weight);
    machine.cells[machine.exit] = machine.overflow;
    machine.overflow = 0;
    this.lost.add(weight);
  }

  roll(statement: Statement & { op: 'roll' }, queue: StateTable, next: Instruction): Drain {
    const { machine } = this;
    const [{ cell }, sidesNow] = [statement, machine.formula(statement.sides)];
    const lastInClass = machine.bigDice.get(statement);
    const suspect: Suspect & { count: number } = {
      count: 0,
      variety: () => [{ cell, values: suspect.count }],
    };
    if (lastInClass) machine.budget.suspects.add(suspect);
    return draining(queue, (row, weight) => {
      const sides = sidesNow();
      if (machine.overflow) return this.follow(next, weight);
      for (let face = 1, last, kinds = 1; face <= sides; face = last + 1, kinds++) {
        queue.load(row);
        last = lastInClass ? lastInClass(face, sides) : face;
        machine.cells[cell] = face;
        this.follow(next, (weight * (last - face + 1)) / sides);
        suspect.count = kinds;
      }
    });
  }

  chance(statement: Statement & { op: 'chance' }, queue: StateTable, next: Instruction): Drain {
    const { machine } = this;
    const [hitsNow, outOfNow] = [machine.formula(statement.hits), machine.formula(statement.outOf)];
    return draining(queue, (row, weight) => {
      const [wanted, outOf] = [hitsNow(), outOfNow()];
      if (machine.overflow) return this.follow(next, weight);
      const hits = Math.max(0, Math.min(wanted, outOf));
      for (let hit = 0; hit <= 1; hit++) {
        const ways = hit ? hits : outOf - hits;
        queue.load(row);
        machine.cells[statement.cell] = hit;
        if (ways > 0) this.follow(next, (weight * ways) / outOf);
      }
    });
  }

  /** `targets` are in the order of the block's exits. */
  recall(block: MemoisedBlock, queue: StateTable, targets: Instruction[]): Drain {
    const { firsts, outcomes } = block;
    return draining(queue, (row, weight) => {
      const entry = block.entry();
      for (let outcome = firsts[entry]; outcome < firsts[entry + 1]; outcome++) {
        queue.load(row);
        outcomes.load(outcome);
        this.takeExit(targets, weight * outcomes.weights[outcome]);
      }
    });
  }

  private takeExit(targets: Instruction[], weight: number): void {
    const { cells, exit } = this.machine;
    if (cells[exit] < 0) this.lost.add(weight);
    else this.follow(targets[cells[exit]], weight);
  }

  loop({ statement, counter, head, spare, round, drains, whole }: Loop): Drain {
    const { machine } = this;
    const mayNotEnd = statement.op === 'loop';
    const matrix = remembered(
      ({ block, targets }: NonNullable<Loop['whole']>) =>
        new LoopMatrix(machine, block, [...spare.columns], counter, (weight) =>
          this.takeExit(targets, weight),
        ),
    );
    return () => {
      const entered = totalWeight(head.queue!);
      // A loop with a fixed count is followed to its end, unless that may be what uses up the budget.
      const isSpent = (left: number, cutoff = machine.cutoff): boolean =>
        left <= entered * cutoff && (mayNotEnd || machine.budget.isPast(HURRIED));
      for (let rounds = 0; head.queue!.count > 0; rounds++) {
        const waiting = head.queue!;
        [head.queue, spare] = [spare, waiting];
        if (whole && (rounds === LONG || (mayNotEnd && rounds === PATIENCE + 1))) {
          const most = mayNotEnd && rounds < PATIENCE ? PATIENCE - rounds : Infinity;
          rounds += matrix(whole).advance(waiting, most, isSpent);
          if (waiting.count === 0) break;
        }
        const left = totalWeight(waiting);
        if (isSpent(left, mayNotEnd && rounds + 1 >= statement.limit ? NEGLIGIBLE : machine.cutoff)) {
          machine.cells[machine.exit] = DROPPED;
          this.lost.add(left);
        } else {
          // Only the fault is ahead of a state that cannot leave, so it may as well be on its last round.
          const isLast =
            mayNotEnd &&
            rounds === PATIENCE &&
            cannotTerminate(machine, statement.body, waiting, statement.limit - rounds);
          for (let row = 0; row < waiting.count; row++) {
            waiting.load(row);
            if (isLast) machine.cells[counter] = 0;
            this.follow(round, waiting.weights[row]);
          }
        }
        waiting.clear();
        machine.budget.spend(10 + drains.length);
        for (const drain of drains) drain();
      }
    };
  }
}

function draining(queue: StateTable, sendOn: (row: number, weight: number) => void): Drain {
  return () => {
    if (queue.count === 0) return;
    for (let row = 0; row < queue.count; row++) {
      queue.load(row);
      sendOn(row, queue.weights[row]);
    }
    queue.clear();
  };
}
