// Drops the statements that nothing wanted can see, working backwards from the end of a run.
import { FATE, OVER, TIME, type Model, type Statement } from '../model.js';
import { eachCellRead, mayFault, operandsOf } from '../walk.js';

export interface LiveRoots {
  /** Read after every reading. TIME, FATE and OVER always are. */
  cells: Iterable<number>;
  /** Keep every draw, so that the dice that are left fall as they did. */
  draws: boolean;
  faults: boolean;
  dropsNotes?: boolean;
  /** If given, other statements need nothing themselves, and only show that the conditions around them matter. */
  reached?: Set<object>;
}

/** A bit for each cell that is read before it is written again. */
type Live = Int32Array;

/** Past this many sweeps, everything counts as live at the head of a loop: that is always right, only slower. */
const MOST_SWEEPS = 30;

const NO_BLOCKS: number[] = [];

const has = (live: Live, cell: number): boolean => (live[cell >> 5] & (1 << cell)) !== 0;
const add = (live: Live, cell: number): void => void (live[cell >> 5] |= 1 << cell);
const remove = (live: Live, cell: number): void => void (live[cell >> 5] &= ~(1 << cell));

/** Says whether it added anything. */
function absorb(live: Live, other: Live): boolean {
  let added = 0;
  for (let word = 0; word < live.length; word++) {
    added |= other[word] & ~live[word];
    live[word] |= other[word];
  }
  return added !== 0;
}

class Sweeper {
  settled = true;
  /** What each loop's head needs, as far as the sweeps so far have shown. */
  readonly heads = new Map<object, Live>();
  /** What is live after an `end`. */
  atEnd: Live = new Int32Array();
  private readonly blocks = new Map<number, { live: Live; tails: number[]; isLeft: boolean }>();
  /** Sets that are free to be used again: making one for each branch takes longer than the sweep. */
  private readonly spare: Live[] = [];
  /** The set that `read` adds to. */
  private reading: Live = new Int32Array();
  private readonly read = (cell: number): void => add(this.reading, cell);

  constructor(private readonly wanted: LiveRoots) {}

  /** Takes `live` from after a loop to before it. */
  loop<T>(key: object, live: Live, sweep: () => T): T {
    const head = this.heads.get(key) ?? live.slice();
    this.heads.set(key, head);
    absorb(head, live);
    live.set(head);
    const result = sweep();
    if (absorb(head, live)) this.settled = false;
    live.set(head);
    return result;
  }

  /** Takes `live` from after the statements to before them. `tails` are the blocks that end where they do. */
  statements(statements: Statement[], live: Live, tails: number[]): Statement[] {
    if (statements.length === 0) return statements;
    const kept: Statement[] = [];
    this.sweep(statements, live, tails, kept);
    return kept.reverse();
  }

  /** Adds those that are needed to `kept`, last first. */
  private sweep(statements: Statement[], live: Live, tails: number[], kept: Statement[]): void {
    for (let index = statements.length - 1; index >= 0; index--) {
      const statement = statements[index];
      const count = kept.length;
      const needs = this.wanted.reached?.has(statement) === false ? this.copy(live) : live;
      this.statement(statement, needs, tails, kept);
      if (needs !== live) this.spare.push(needs);
      if (kept.length === count) continue;
      const first = kept[kept.length - 1];
      tails = first.op === 'leave' ? this.blocks.get(first.label)!.tails : NO_BLOCKS;
    }
  }

  private copy(live: Live): Live {
    const copy = this.spare.pop() ?? new Int32Array(live.length);
    copy.set(live);
    return copy;
  }

  private keep(statement: Statement, live: Live, isNeeded: boolean, kept: Statement[]): void {
    if (!isNeeded && !(this.wanted.faults && operandsOf(statement).some(mayFault))) return;
    this.reading = live;
    eachCellRead(statement, this.read);
    kept.push(statement);
  }

  private statement(statement: Statement, live: Live, tails: number[], kept: Statement[]): void {
    const { draws, faults } = this.wanted;
    switch (statement.op) {
      case 'set':
      case 'roll':
      case 'chance': {
        const isNeeded = has(live, statement.cell) || (draws && statement.op !== 'set');
        remove(live, statement.cell);
        return this.keep(statement, live, isNeeded, kept);
      }
      case 'if': {
        const other = this.copy(live);
        const yes = this.statements(statement.yes, live, tails);
        const no = this.statements(statement.no, other, tails);
        absorb(live, other);
        this.spare.push(other);
        return this.keep(
          { op: 'if', condition: statement.condition, yes, no },
          live,
          yes.length + no.length > 0,
          kept,
        );
      }
      case 'store':
      case 'forget': {
        let isNeeded = false;
        for (let cell = statement.cell; cell < statement.cell + statement.length; cell++) {
          isNeeded ||= has(live, cell);
          if (statement.op === 'forget') remove(live, cell);
        }
        return this.keep(statement, live, isNeeded, kept);
      }
      case 'repeat': {
        const body = this.rounds(statement, live);
        return this.keep({ ...statement, body }, live, body.length > 0, kept);
      }
      case 'loop': {
        const overrun = this.statements(statement.overrun, live, NO_BLOCKS);
        const body = this.rounds(statement, live);
        return void kept.push(
          ...(body.length > 0 ? [{ ...statement, body, overrun }] : overrun.toReversed()),
        );
      }
      case 'block': {
        const block = { live: this.copy(live), tails: tails.concat(statement.label), isLeft: false };
        this.blocks.set(statement.label, block);
        const count = kept.length;
        this.sweep(statement.body, live, block.tails, kept);
        this.spare.push(block.live);
        if (block.isLeft || (statement.assumed && kept.length > count))
          kept.push({ ...statement, body: kept.splice(count).reverse() });
        return;
      }
      case 'leave': {
        const block = this.blocks.get(statement.label)!;
        live.set(block.live);
        if (tails.includes(statement.label)) return;
        block.isLeft = true;
        return void kept.push(statement);
      }
      case 'end':
        live.set(this.atEnd);
        return void kept.push(statement);
      case 'fault':
        if (faults) live.fill(0);
        return this.keep(statement, live, faults, kept);
      case 'note':
        return this.keep(statement, live, !this.wanted.dropsNotes, kept);
    }
  }

  private rounds(loop: Statement & { body: Statement[] }, live: Live): Statement[] {
    return this.loop(loop, live, () => this.statements(loop.body, live, NO_BLOCKS));
  }
}

export function removeDeadCode(model: Model, wanted: LiveRoots): Model {
  const sweeper = new Sweeper(wanted);
  const roots: Live = new Int32Array((model.cells.length >> 5) + 1);
  for (const cell of [TIME, FATE, OVER, ...wanted.cells]) add(roots, cell);
  for (let sweeps = 1; ; sweeps++) {
    if (sweeps >= MOST_SWEEPS) for (const head of sweeper.heads.values()) head.fill(-1);
    sweeper.settled = true;
    const live = roots.slice();
    const { reading, tick } = sweeper.loop(model, live, () => {
      const reading = sweeper.statements(model.reading, live, []);
      sweeper.atEnd = live.slice();
      return { reading, tick: sweeper.statements(model.tick, live, []) };
    });
    const start = sweeper.statements(model.start, sweeper.atEnd.slice(), []);
    if (sweeper.settled) return { ...model, start, tick, reading };
  }
}
