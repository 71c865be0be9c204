// Dynamic programming over a block of statements. Its outcomes are enumerated once for each value of the cells
// that it reads, and memoised; a roll or a loop inside it is a memoised block of its own.
import { number } from '../../model/builders.js';
import type { Statement } from '../../model/model.js';
import { END, going, liveBefore, ON, type CellSet, type DataFlow, type Exit } from './liveness.js';
import { faultExit, type Machine } from './machine.js';
import { MergePoints, type Drain, type Instruction } from './merge-points.js';
import { Rows, StateTable } from './state-table.js';

/** Cells that statements only add to. What they add does not depend on what was there. */
function sumsOf({ writes, handles }: DataFlow): CellSet {
  return writes & ~handles;
}

/** All that the outcome of some statements depends on. A cell that they may leave as it was is among it. */
function inputsOf(flow: DataFlow, liveAt: (exit: Exit) => CellSet): CellSet {
  return liveBefore(flow, liveAt) & (flow.needs | flow.writes) & ~sumsOf(flow);
}

/** Statements whose outcomes are worked out once for each value of their inputs, and remembered. */
export class MemoisedBlock {
  readonly exits: Exit[];
  /** What is live before it. */
  readonly live: CellSet;
  readonly inputs: CellSet;
  readonly outputs: CellSet;
  /** Those of the outputs that an outcome adds to. */
  readonly sums: CellSet;
  /** Loading one does to the cells what the statements did, and sets the `exit` cell. */
  readonly outcomes: Rows;
  /** The outcomes of entry `n` are from `firsts[n]` up to `firsts[n + 1]`. */
  readonly firsts = [0];
  private readonly entries: StateTable;
  private readonly zeroed: number[];
  private enumerator?: Enumerator;

  constructor(
    private readonly machine: Machine,
    private readonly statements: Statement[],
    readonly liveAt: (exit: Exit) => CellSet,
  ) {
    const { liveness } = machine;
    const flow = liveness.ofAll(statements);
    this.exits = [...flow.exits.keys()];
    this.live = liveBefore(flow, liveAt);
    this.inputs = inputsOf(flow, liveAt);
    this.outputs = this.exits.reduce((live, exit) => live | liveAt(exit), 0n) & flow.writes;
    this.sums = this.outputs & sumsOf(flow);
    this.zeroed = liveness.list(sumsOf(flow));
    this.entries = new StateTable(machine, liveness.list(this.inputs));
    this.outcomes = this.rowsFor(Rows, this.outputs);
  }

  /** Rows that hold the exit and some of the outputs. */
  rowsFor<T extends Rows>(
    Kind: new (...parts: ConstructorParameters<typeof Rows>) => T,
    outputs: CellSet,
  ): T {
    const { machine, sums } = this;
    const { liveness } = machine;
    return new Kind(
      machine,
      [machine.exit, ...liveness.list(outputs & ~sums)],
      liveness.list(outputs & sums),
    );
  }

  /** The entry for the state in the machine's cells. Afterwards, those that the statements write hold anything. */
  entry(): number {
    const entry = this.entries.place();
    if (entry === this.firsts.length - 1) {
      this.enumerator ??= new Enumerator(this.machine, this.statements, this);
      for (const cell of this.zeroed) this.machine.cells[cell] = 0;
      this.enumerator.run(this.outcomes);
      this.firsts.push(this.outcomes.count);
      this.machine.budget.hold(3);
    }
    return entry;
  }
}

type Ways = (exit: Exit) => Instruction;

/**
 * Works out every outcome of a block for one value of its inputs. Its states hold only the cells that it
 * writes: the rest stay as they are in the machine. It is built from its last statement back to its first.
 */
class Enumerator {
  private readonly writes: CellSet;
  private readonly lost: StateTable;
  private readonly mergePoints: MergePoints;
  private readonly ends: StateTable[];
  private readonly entry: Instruction;
  private drains: Drain[] = [];
  /** The counters of the loops around the statement being built. */
  private counters: number[] = [];

  constructor(
    private readonly machine: Machine,
    statements: Statement[],
    private readonly block: MemoisedBlock,
  ) {
    this.writes = machine.liveness.ofAll(statements).writes;
    this.lost = new StateTable(machine, [machine.exit]);
    this.mergePoints = new MergePoints(machine, this.lost);
    const ends = new Map(block.exits.map((exit) => [exit, this.mergePoint(block.liveAt(exit))]));
    this.ends = [...ends.values()].map((end) => end.queue!);
    const unreached = this.mergePoint(0n);
    this.entry = this.sequence(statements, (exit) => ends.get(exit) ?? unreached, true);
    this.drains.reverse();
  }

  run(outcomes: Rows): void {
    const { cells, exit, budget } = this.machine;
    budget.spend(20 + this.drains.length);
    this.mergePoints.follow(this.entry, 1);
    for (const drain of this.drains) drain();
    [...this.ends, this.lost].forEach((end, index) => {
      for (let row = 0; row < end.count; row++) {
        cells[exit] = index;
        end.load(row);
        outcomes.append(end.weights[row]);
      }
      budget.spend(8 * end.count);
      end.clear();
    });
  }

  /** `whole` is for the block's own statements, which are remembered already. */
  private sequence(statements: Statement[], ways: Ways, whole = false): Instruction {
    const lives = this.machine.liveness.lives(statements, (exit) => ways(exit).live);
    const parts: Statement[][] = [];
    for (let from = 0; from < statements.length; from += parts[parts.length - 1].length) {
      parts.push(statements.slice(from, this.endOfPart(statements, lives, from)));
    }
    const isWhole = whole && parts.length === 1;
    return parts.reduceRight((next, part) => this.part(part, going(ways, ON, next), isWhole), ways(ON));
  }

  /** A die goes with the statements that use it, so that what they make of it is remembered and not the face. */
  private endOfPart(statements: Statement[], lives: CellSet[], from: number): number {
    const first = statements[from];
    if (first.op !== 'roll') return from + 1;
    const die = this.machine.liveness.cell(first.cell);
    const dead = lives.findIndex((live, index) => index > from && !(live & die));
    return dead < 0 ? from + 1 : dead;
  }

  private part(part: Statement[], ways: Ways, isWhole: boolean): Instruction {
    const { machine } = this;
    const [first] = part;
    const flow = machine.liveness.ofAll(part);
    const liveAt = (exit: Exit): CellSet => ways(exit).live;
    const live = liveBefore(flow, liveAt);
    const isBlock = part.length > 1 || (flow.branches && 'body' in first);
    if (isBlock && !isWhole && this.canRecur(inputsOf(flow, liveAt), live))
      return this.recalled(this.blockOf(part, ways), ways);
    const rest = part.length > 1 ? going(ways, ON, this.sequence(part.slice(1), ways)) : ways;
    return this.statement(first, rest, live);
  }

  /** Whether the same inputs can come up twice here. If not, there is no use in remembering. */
  private canRecur(inputs: CellSet, live: CellSet): boolean {
    return this.counters.length > 0 || ((this.block.inputs | (live & this.writes)) & ~inputs) !== 0n;
  }

  private statement(statement: Statement, ways: Ways, live: CellSet): Instruction {
    const { machine, mergePoints } = this;
    const { cells } = machine;
    const next = ways(ON);
    switch (statement.op) {
      case 'set':
      case 'store':
        return this.step(live, machine.assignment(statement, next));
      case 'forget': {
        const stillLive = machine.liveness.list(machine.liveness.of(statement).writes & next.live);
        if (stillLive.length === 0) return next;
        return this.step(live, () => (stillLive.forEach((cell) => (cells[cell] = 0)), next));
      }
      case 'roll':
        return this.waiting(live, (queue) => mergePoints.roll(statement, queue, next));
      case 'chance':
        return this.waiting(live, (queue) => mergePoints.chance(statement, queue, next));
      case 'if': {
        const [no, yes] = [this.sequence(statement.no, ways), this.sequence(statement.yes, ways)];
        const condition = machine.formula(statement.condition);
        return this.step(live, () => (condition() ? yes : no));
      }
      case 'repeat':
        return this.loop(statement, ways, live);
      case 'loop':
        return this.loop(statement, going(ways, ON, this.sequence(statement.overrun, ways)), live);
      case 'block':
        return this.sequence(statement.body, going(ways, statement.label, next));
      case 'leave':
        return ways(statement.label);
      case 'end':
        return ways(END);
      case 'fault': {
        const lost: Instruction = { live, work: 0, run: undefined, queue: this.lost };
        return this.step(live, () => ((cells[machine.exit] = faultExit(statement.site)), lost));
      }
      case 'note':
        return next;
    }
  }

  private loop(statement: Statement & { op: 'repeat' | 'loop' }, ways: Ways, live: CellSet): Instruction {
    const { body } = statement;
    const { machine, drains: outside } = this;
    const { cells } = machine;
    const next = ways(ON);
    const counter = machine.counters + this.counters.length;
    const carried = next.live | liveBefore(machine.liveness.ofAll(body), (exit) => ways(exit).live);

    this.counters.push(counter);
    this.drains = [];
    const [head, spare] = [this.mergePoint(carried), this.mergePoint(carried)];
    const again = this.step(carried, () => (cells[counter]-- > 0 ? head : next));
    const onward = going(ways, ON, again);
    const block = this.isRememberedWhole(body) ? this.blockOf(body, onward) : undefined;
    const round = block ? this.recalled(block, onward) : this.sequence(body, onward);

    outside.push(
      this.mergePoints.loop({
        statement,
        counter,
        head,
        spare: spare.queue!,
        round,
        drains: this.drains.reverse(),
        whole: block && { block, targets: block.exits.map(onward) },
      }),
    );
    this.drains = outside;
    this.counters.pop();

    const rounds = machine.formula(statement.op === 'loop' ? number(statement.limit) : statement.count);
    return this.step(live, () => ((cells[counter] = Math.max(0, rounds())), again));
  }

  /** A round is remembered whole, unless it hands locals on to the next, as a count or a pool does. */
  private isRememberedWhole(body: Statement[]): boolean {
    const { liveness, model } = this.machine;
    const flow = liveness.ofAll(body);
    const handedOn = liveness.list(flow.needs & flow.writes & flow.handles);
    const isAfresh = handedOn.every((cell) => model.cells[cell].role !== 'local');
    return flow.branches && isAfresh;
  }

  private blockOf(statements: Statement[], ways: Ways): MemoisedBlock {
    return new MemoisedBlock(this.machine, statements, (exit) => ways(exit).live);
  }

  private recalled(block: MemoisedBlock, ways: Ways): Instruction {
    return this.waiting(block.live, (queue) => this.mergePoints.recall(block, queue, block.exits.map(ways)));
  }

  private step(live: CellSet, run: () => Instruction): Instruction {
    const work = 2 + this.machine.unpriced;
    this.machine.unpriced = 0;
    this.machine.budget.hold(50 * work);
    return { live, work, run, queue: undefined };
  }

  private mergePoint(live: CellSet): Instruction {
    const columns = [...this.machine.liveness.list(live & this.writes), ...this.counters];
    return { live, work: 0, run: undefined, queue: new StateTable(this.machine, columns) };
  }

  private waiting(live: CellSet, drainOf: (queue: StateTable) => Drain): Instruction {
    const mergePoint = this.mergePoint(live);
    this.drains.push(drainOf(mergePoint.queue!));
    return mergePoint;
  }
}
