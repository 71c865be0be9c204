// Live intervals, as in linear-scan register allocation. The code is numbered in the order in which a batch goes
// through it, and each local matters only between two of those positions.
//
// They answer the one question of masked code: do the lanes that sit out a write still need the old value? Those lanes
// go on at some later position, and they need it if the cell's interval reaches past that.
import { liveOnEntry } from '../../../model/liveness.js';
import { FATE, OVER, TIME, type Model, type Statement } from '../../../model/model.js';
import { bodiesOf, cellsRead, codeOf, eachPart, operandsOf, type Node } from '../../../model/walk.js';
import { rowsOf } from './rows.js';

export interface CodeInterval {
  from: number;
  to: number;
}

interface LoopInterval extends CodeInterval {
  outer?: LoopInterval;
}

/** Who sits out some code. */
export interface Idle {
  /** The first position at which any of them goes on. */
  resume: number;
  /** Whether some may have ended. They still have their last reading to come. */
  ended: boolean;
}

export const NOBODY: Idle = { resume: Infinity, ended: false };

export class LiveIntervals {
  /** For each cell of a row that is indexed, the first cell of the rows that overlap it. */
  readonly rows: Map<number, number>;
  /** The cells that carry a value from one tick to the next. */
  readonly lasting: Set<number>;
  private readonly spans = new Map<Statement | Statement[], CodeInterval>();
  /** A cell without one always matters. */
  private readonly intervals = new Map<number, CodeInterval & { loop?: LoopInterval }>();
  /** The stretches of `start` and `tick` in which some lane may have ended. */
  private readonly endings: CodeInterval[] = [];
  private readonly seenByReading: Set<number>;
  private position = 0;

  /** `dice` are the cells of the generator. */
  constructor(model: Model, dice: number[]) {
    this.rows = rowsOf(model);
    const outcome = [TIME, FATE, OVER, ...model.readings];
    const carried = [...cellsRead(codeOf(model)), ...this.rows.keys()].filter(
      (cell) => model.cells[cell].role !== 'local',
    );
    this.lasting = new Set([...outcome, ...carried, ...dice]);
    this.seenByReading = new Set([...outcome, ...cellsRead(model.reading)]);
    const parts = [model.start, model.tick, model.reading];
    for (const part of parts) {
      this.number(part);
      this.endings.push({ from: Infinity, to: this.position });
      for (const statement of part) this.visit(statement);
    }
    for (const cell of [
      ...this.lasting,
      ...this.rows.keys(),
      ...parts.flatMap((part) => [...liveOnEntry(part)]),
    ])
      this.intervals.delete(cell);
    // A value that leaves a loop may come from an earlier round, in a lane that has left.
    for (const interval of this.intervals.values()) {
      for (let { loop } = interval; loop && loop.to < interval.to; loop = loop.outer)
        interval.from = loop.from;
    }
  }

  spanOf(code: Statement | Statement[]): CodeInterval {
    return this.spans.get(code)!;
  }

  isLiveBefore(cell: number, position: number): boolean {
    return (this.intervals.get(cell)?.from ?? -1) < position;
  }

  isLiveAfter(cell: number, position: number): boolean {
    return (this.intervals.get(cell)?.to ?? Infinity) > position;
  }

  mayHaveEnded(position: number): boolean {
    return this.endings.some(({ from, to }) => position > from && position <= to);
  }

  /** Whether a write must leave the cell as it is in the idle lanes. */
  mustSpare(cell: number, { resume, ended }: Idle): boolean {
    return this.isLiveAfter(cell, resume) || (ended && this.seenByReading.has(cell));
  }

  private number(statements: Statement[]): void {
    const from = ++this.position;
    for (const statement of statements) {
      const span = { from: ++this.position, to: 0 };
      for (const body of bodiesOf(statement)) this.number(body);
      span.to = ++this.position;
      this.spans.set(statement, span);
    }
    this.spans.set(statements, { from, to: ++this.position });
  }

  private visit(statement: Statement, loop?: LoopInterval): void {
    const span = this.spanOf(statement);
    if (statement.op === 'loop') {
      const inner = { ...span, outer: loop };
      for (const part of statement.body) this.visit(part, inner);
      return this.touchOperands(statement, span.to, inner);
    }
    this.touchOperands(statement, span.from, loop);
    this.touch(statement, span.from, loop);
    for (const body of bodiesOf(statement)) for (const part of body) this.visit(part, loop);
    if (statement.op !== 'end') return;
    while (loop?.outer) loop = loop.outer;
    const ending = this.endings.at(-1)!;
    ending.from = Math.min(ending.from, (loop ?? span).from);
  }

  private touchOperands(statement: Statement, position: number, loop?: LoopInterval): void {
    for (const operand of operandsOf(statement))
      eachPart(operand, (part) => this.touch(part, position, loop));
  }

  private touch(node: Node, position: number, loop?: LoopInterval): void {
    if (!('cell' in node) || 'length' in node) return;
    const { cell } = node;
    if (!this.intervals.has(cell)) this.intervals.set(cell, { from: position, to: position, loop });
    const interval = this.intervals.get(cell)!;
    interval.to = Math.max(interval.to, position);
    // A value from before a loop is needed in every round.
    for (; loop && loop.from > interval.from; loop = loop.outer) interval.to = Math.max(interval.to, loop.to);
  }
}
