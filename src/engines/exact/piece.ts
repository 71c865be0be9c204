import type { Statement } from '../../model/model.js';
import { liveBefore, type Cells, type Effect, type Exit } from './effects.js';
import type { Machine } from './machine.js';
import { Routine } from './routine.js';
import { Rows, Table } from './table.js';

/** Cells that statements only add to. What they add does not depend on what was there. */
function sumsOf({ writes, handles }: Effect): Cells {
  return writes & ~handles;
}

/** All that the outcome of some statements depends on. A cell that they may leave as it was is among it. */
export function inputsOf(effect: Effect, liveAt: (exit: Exit) => Cells): Cells {
  return liveBefore(effect, liveAt) & (effect.needs | effect.writes) & ~sumsOf(effect);
}

/** Statements whose outcomes are worked out once for each value of their inputs, and remembered. */
export class Piece {
  readonly exits: Exit[];
  /** What is live before it. */
  readonly live: Cells;
  readonly inputs: Cells;
  readonly outputs: Cells;
  /** Those of the outputs that an outcome adds to. */
  readonly sums: Cells;
  /** Loading one does to the cells what the statements did, and sets the `exit` cell. */
  readonly outcomes: Rows;
  /** The outcomes of entry `n` are from `firsts[n]` up to `firsts[n + 1]`. */
  readonly firsts = [0];
  private readonly entries: Table;
  private readonly zeroed: number[];
  private routine?: Routine;

  constructor(
    private readonly machine: Machine,
    private readonly statements: Statement[],
    readonly liveAt: (exit: Exit) => Cells,
  ) {
    const { effects } = machine;
    const effect = effects.ofAll(statements);
    this.exits = [...effect.exits.keys()];
    this.live = liveBefore(effect, liveAt);
    this.inputs = inputsOf(effect, liveAt);
    this.outputs = this.exits.reduce((live, exit) => live | liveAt(exit), 0n) & effect.writes;
    this.sums = this.outputs & sumsOf(effect);
    this.zeroed = effects.list(sumsOf(effect));
    this.entries = new Table(machine, effects.list(this.inputs));
    this.outcomes = this.rowsFor(Rows, this.outputs);
  }

  /** Rows that hold the exit and some of the outputs. */
  rowsFor<T extends Rows>(Kind: new (...parts: ConstructorParameters<typeof Rows>) => T, outputs: Cells): T {
    const { machine, sums } = this;
    const { effects } = machine;
    return new Kind(machine, [machine.exit, ...effects.list(outputs & ~sums)], effects.list(outputs & sums));
  }

  /** The entry for the state in the machine's cells. Afterwards, those that the statements write hold anything. */
  entry(): number {
    const entry = this.entries.place();
    if (entry === this.firsts.length - 1) {
      this.routine ??= new Routine(this.machine, this.statements, this);
      for (const cell of this.zeroed) this.machine.cells[cell] = 0;
      this.routine.run(this.outcomes);
      this.firsts.push(this.outcomes.count);
      this.machine.meter.hold(3);
    }
    return entry;
  }
}
