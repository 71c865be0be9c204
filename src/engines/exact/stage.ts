// A sparse matrix, built a row at a time as states turn up. From tick to tick a state is in two parts: its clocks
// pick a group, and its other cells are interned as a state id. A stage keeps the row of each state id, so most
// ticks are one sparse matrix-vector product for each group.
import type { CellSet } from './liveness.js';
import { LEAST_WEIGHT, type Machine } from './machine.js';
import type { MemoisedBlock } from './memoised-block.js';
import { StateTable, widened } from './state-table.js';

/** Weights of state ids, each to be multiplied by `scale`. The lists are shared and never changed. */
export interface WeightBatch {
  stateIds: number[];
  weights: number[];
  scale: number;
}

/** What the stages of one model share. */
export interface ChainContext {
  machine: Machine;
  clocks: CellSet;
  stateCells: CellSet;
  /** Every state so far, less its clocks, by id. Its dead cells are 0. */
  states: StateTable;
  /** The weight that has faulted or been dropped, by exit. */
  lost: Map<number, number>;
  /** Numbers in the batches of this tick. */
  passing: number;
}

/** A point in the tick, and the states that wait there. */
export class StateQueue {
  private readonly groups: StateTable;
  private batches: WeightBatch[][] = [];

  constructor(
    protected readonly context: ChainContext,
    readonly live: CellSet,
  ) {
    this.groups = new StateTable(context.machine, context.machine.liveness.list(live & context.clocks));
  }

  /** Joins the group of the clocks in the machine's cells. */
  receive(batch: WeightBatch): void {
    this.context.machine.budget.spend(20);
    (this.batches[this.groups.place()] ??= []).push(batch);
  }

  /** Empties the queue, group by group. `restore` puts the group's clocks in the machine's cells. */
  take(use: (batches: WeightBatch[], restore: () => void) => void): void {
    if (this.batches.length === 0) return;
    this.batches.forEach((batches, group) => {
      this.groups.load(group);
      use(batches, () => this.groups.load(group));
    });
    this.groups.clear();
    this.batches = [];
  }
}

/** A queue where a block is run. `targets` are in the order of its exits. */
export class Stage extends StateQueue {
  private readonly onlyClocks: boolean;
  /** Where the block reads clocks, it leads elsewhere for each of their values: these are state id and clocks together. */
  private readonly starts?: StateTable;
  /** For each start, where its edges begin and end. An end of 0 means that they are not yet known. */
  private spans = new Int32Array(0);
  private edges = 0;
  private edgeArrivals = new Int32Array(0);
  private edgeChances = new Float64Array(0);
  /** An exit, and what became of the clocks. */
  private readonly routes: StateTable;
  /** A route and a state id. Their weights gather one group's outcomes. */
  private readonly arrivals: StateTable;
  /** For each exit, the cells to clear. */
  private readonly dead: number[][];
  /** The clocks that the block only adds to. A route holds how much. */
  private readonly added: number[];

  constructor(
    context: ChainContext,
    live: CellSet,
    private readonly block: MemoisedBlock,
    private readonly targets: StateQueue[],
  ) {
    super(context, live);
    const { machine, clocks } = context;
    this.onlyClocks = !((block.inputs | block.outputs) & ~clocks);
    const consulted = machine.liveness.list(block.inputs & clocks);
    if (consulted.length > 0) this.starts = new StateTable(machine, [machine.spare, ...consulted]);
    this.routes = block.rowsFor(StateTable, block.outputs & clocks);
    this.arrivals = new StateTable(machine, [machine.spare, machine.spare + 1]);
    this.dead = targets.map((target) =>
      machine.liveness.list((context.stateCells | block.outputs) & ~target.live),
    );
    this.added = machine.liveness.list(block.sums & clocks);
  }

  advance(): void {
    this.take((batches, restore) =>
      this.onlyClocks ? this.pass(batches, restore) : this.multiply(batches, restore),
    );
  }

  private pass(batches: WeightBatch[], restore: () => void): void {
    const { block } = this;
    const entry = block.entry();
    for (let outcome = block.firsts[entry]; outcome < block.firsts[entry + 1]; outcome++) {
      restore();
      block.outcomes.load(outcome);
      const chance = block.outcomes.weights[outcome];
      for (const { stateIds, weights, scale } of batches)
        this.send({ stateIds, weights, scale: scale * chance });
    }
  }

  private multiply(batches: WeightBatch[], restore: () => void): void {
    const { context, arrivals, starts } = this;
    const { cells, spare, budget } = context.machine;
    const reached: number[] = [];
    for (const { stateIds, weights, scale } of batches) {
      let work = 20 + 3 * stateIds.length;
      for (let i = 0; i < stateIds.length; i++) {
        cells[spare] = stateIds[i];
        const start = starts ? starts.place() : stateIds[i];
        if (2 * start >= this.spans.length || this.spans[2 * start + 1] === 0)
          this.learn(start, stateIds[i], restore);
        const { spans, edgeArrivals, edgeChances } = this;
        const gathered = arrivals.weights;
        const weight = weights[i] * scale;
        const end = spans[2 * start + 1];
        work += end - spans[2 * start];
        for (let edge = spans[2 * start]; edge < end; edge++) {
          const share = weight * edgeChances[edge];
          if (share < LEAST_WEIGHT) continue;
          const arrival = edgeArrivals[edge];
          if (gathered[arrival] === 0) reached.push(arrival);
          gathered[arrival] += share;
        }
      }
      budget.spend(work);
    }

    budget.spend(30 + 3 * reached.length);
    budget.hold(4 * reached.length);
    context.passing += 4 * reached.length;
    const byRoute: WeightBatch[] = [];
    for (const arrival of reached) {
      const batch = (byRoute[arrivals.valueAt(arrival, 0)] ??= { stateIds: [], weights: [], scale: 1 });
      batch.stateIds.push(arrivals.valueAt(arrival, 1));
      batch.weights.push(arrivals.weights[arrival]);
      arrivals.weights[arrival] = 0;
    }
    byRoute.forEach((batch, route) => {
      restore();
      this.routes.load(route);
      this.send(batch);
    });
  }

  private send(batch: WeightBatch): void {
    const { machine, lost } = this.context;
    const exit = machine.cells[machine.exit];
    if (exit >= 0) return this.targets[exit].receive(batch);
    machine.budget.spend(batch.weights.length);
    const weight = batch.weights.reduce((sum, part) => sum + part, 0) * batch.scale;
    lost.set(exit, (lost.get(exit) ?? 0) + weight);
  }

  /** Works out where one state leads, for the clocks in the machine's cells. */
  private learn(start: number, stateId: number, restore: () => void): void {
    const { block } = this;
    const { machine, states } = this.context;
    const { cells, spare } = machine;
    states.load(stateId);
    const entry = block.entry();
    const first = block.firsts[entry];
    const last = block.firsts[entry + 1];
    if (2 * start >= this.spans.length) this.spans = widened(this.spans, 4 * start + 2, machine);
    if (this.edges + last - first > this.edgeChances.length) {
      const length = Math.ceil(1.5 * (this.edges + last - first));
      this.edgeArrivals = widened(this.edgeArrivals, length, machine);
      this.edgeChances = widened(this.edgeChances, length, machine);
    }

    this.spans[2 * start] = this.edges;
    for (let outcome = first; outcome < last; outcome++) {
      states.load(stateId);
      for (const cell of this.added) cells[cell] = 0;
      block.outcomes.load(outcome);
      const exit = cells[machine.exit];
      if (exit >= 0) for (const cell of this.dead[exit]) cells[cell] = 0;
      cells[spare] = this.routes.place();
      cells[spare + 1] = exit >= 0 ? states.place() : stateId;
      this.edgeArrivals[this.edges] = this.arrivals.place();
      this.edgeChances[this.edges++] = block.outcomes.weights[outcome];
    }
    this.spans[2 * start + 1] = this.edges;
    restore();
  }
}
