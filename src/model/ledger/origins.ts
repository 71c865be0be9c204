// Where values come from, found without running the model: which comparisons are checks, and how each state is used.
import type { Span } from '../../format/source.js';
import { known } from '../builders.js';
import type { Legend, NamedState } from '../legend.js';
import type { Expression, Model, Note, Statement } from '../model.js';
import { bodiesOf, cellsRead, eachCellOf, operandsOf } from '../walk.js';

/** A statement that takes something away from a roll, and what it takes: the DC of a margin. */
export type Margins = Map<Statement, Expression>;

interface ValueOrigin {
  /** The number of the latest roll that went into it, counted in the order of the code. */
  roll?: number;
  margins?: Margins;
  states?: Set<NamedState>;
}

/** A comparison that has a roll in it. The DC is the side that was settled first, or what a margin was measured from. */
export interface Check {
  dc?: Expression;
  margins?: Margins;
}

/** The code of one call in the source, reached by one chain of calls. A loop that is unrolled has several copies of it. */
interface SourceCall {
  callees: Map<Span, SourceCall>;
  /** The copies of each comparison, and the links of each chain such as `7 <= 2d6 <= 9`. */
  comparisons: Map<Span, Set<Compare>>;
}

type Compare = Statement & { op: 'note' };

interface OpenCall {
  source: SourceCall;
  /** How many rolls came before it. */
  rolls: number;
  givesNumber: boolean;
  isBundled: boolean;
  /** The checks that are written in it, each with its roll. */
  checks: [Statement, number][];
}

function joined<T>(first: T | undefined, second: T | undefined, join: (a: T, b: T) => T): T | undefined {
  return first === undefined || second === undefined || first === second
    ? (first ?? second)
    : join(first, second);
}

function merge(first: ValueOrigin | undefined, second: ValueOrigin | undefined): ValueOrigin | undefined {
  return joined(first, second, both);
}

function both(a: ValueOrigin, b: ValueOrigin): ValueOrigin {
  return {
    roll: joined(a.roll, b.roll, Math.max),
    margins: joined(a.margins, b.margins, (x, y) => new Map([...x, ...y])),
    states: joined(a.states, b.states, unionOf),
  };
}

function unionOf(first: Set<NamedState>, second: Set<NamedState>): Set<NamedState> {
  let all = first;
  second.forEach((state) => all.has(state) || (all = all === first ? new Set(first) : all).add(state));
  return all;
}

export class Origins {
  readonly checks = new Map<Statement, Check>();
  /** The states that are changed from their own value, as hit points are, and not only set. */
  readonly stocks = new Set<NamedState>();
  /** For each note of an ending, the states that the nearest condition around it reads. */
  readonly deciding = new Map<Statement, NamedState[]>();
  /** The states that metrics read. */
  readonly measured = new Set<NamedState>();

  private readonly stateAt = new Map<number, NamedState>();
  /** What each state gives when it is read. A roll that is stored in one stays a roll until its roller is done. */
  private readonly plain = new Map<NamedState, ValueOrigin>();
  private readonly stored = new Map<NamedState, ValueOrigin>();
  private readonly locals: (ValueOrigin | undefined)[] = [];
  private readonly calls: OpenCall[] = [];
  private readonly sourceCalls: SourceCall[] = [];
  private readonly outermost = this.newSourceCall();
  private lastWritten?: ValueOrigin;
  private rolls = 0;

  constructor(
    private readonly model: Model,
    { states }: Legend,
  ) {
    for (const state of states) {
      this.plain.set(state, { states: new Set([state]) });
      for (const cell of state.cells.flat()) if (cell !== undefined) this.stateAt.set(cell, state);
    }
    // Twice, as a loop can test a local above the line that rolls into it.
    for (let pass = 0; pass < 2; pass++) {
      this.rolls = 0;
      for (const code of [model.start, model.tick, model.reading]) {
        this.stored.clear();
        this.walk(code);
      }
    }
    for (const { comparisons } of this.sourceCalls)
      for (const copies of comparisons.values()) this.agree([...copies]);
    for (const { builtIn, value } of model.metrics)
      if (!builtIn) this.ofCell(model.readings[value])?.states?.forEach((state) => this.measured.add(state));
    // Other metrics only remember whether a flag held.
    for (const cell of cellsRead(model.reading))
      if (this.stateAt.has(cell)) this.measured.add(this.stateAt.get(cell)!);
  }

  private newSourceCall(): SourceCall {
    return this.sourceCalls[this.sourceCalls.push({ callees: new Map(), comparisons: new Map() }) - 1];
  }

  /** If one copy is a check then all are, though the first round of a loop may have no roll in it yet. */
  private agree(copies: Compare[]): void {
    const check = copies.find((copy) => this.checks.has(copy));
    if (!check) return;
    const side = check.values.indexOf(this.checks.get(check)!.dc!);
    for (const copy of copies) if (!this.checks.has(copy)) this.checks.set(copy, { dc: copy.values[side] });
  }

  private enter({ span, givesNumber = false, isBundled = false }: Note & { kind: 'call' }): void {
    const { callees } = this.calls.at(-1)?.source ?? this.outermost;
    if (!callees.has(span)) callees.set(span, this.newSourceCall());
    this.calls.push({ source: callees.get(span)!, rolls: this.rolls, givesNumber, isBundled, checks: [] });
  }

  private ofCell(cell: number): ValueOrigin | undefined {
    const state = this.stateAt.get(cell);
    return state ? (this.stored.get(state) ?? this.plain.get(state)) : this.locals[cell];
  }

  /** `within` is the statement that works it out. */
  private of(expression: Expression, within: Statement): ValueOrigin | undefined {
    if (expression.op === 'number') return undefined;
    if (expression.op === 'cell') return this.ofCell(expression.cell);
    if (expression.op === 'item') {
      let origin: ValueOrigin | undefined;
      eachCellOf(expression, (cell) => (origin = merge(origin, this.ofCell(cell))));
      return origin;
    }
    const operands = operandsOf(expression);
    const first = this.of(operands[0], within);
    const second = operands.length > 1 ? this.of(operands[1], within) : undefined;
    if (expression.op === 'choose')
      return merge(first && { states: first.states }, merge(second, this.of(expression.no, within)));
    const origin = merge(first, second);
    if (origin?.roll === undefined) return origin;
    if (expression.op === 'min' || expression.op === 'max') return origin;
    const isMargin = expression.op === '-' && first?.roll !== undefined && second?.roll === undefined;
    // Only the whole value of a statement is sure to be worked out whenever the statement runs.
    const isWhole = within.op === 'set' && within.value === expression;
    return { ...origin, margins: isMargin && isWhole ? new Map([[within, expression.right]]) : undefined };
  }

  /** `guard` is the states that the nearest condition around these statements reads. */
  private walk(statements: Statement[], guard?: Set<NamedState>): void {
    const depth = this.calls.length;
    for (const statement of statements) {
      if (statement.op === 'note') this.note(statement, guard);
      else if (statement.op === 'set' || statement.op === 'store') this.write(statement);
      else {
        const read = statement.op === 'if' ? this.of(statement.condition, statement)?.states : undefined;
        for (const body of bodiesOf(statement)) this.walk(body, read ?? guard);
      }
    }
    this.calls.length = depth;
  }

  private write(statement: Statement & { op: 'set' | 'store' }): void {
    const origin = (this.lastWritten = this.of(statement.value, statement));
    if (!origin) return;
    eachCellOf(statement, (cell) => {
      const { role } = this.model.cells[cell];
      if (role === 'local' || role === 'metric') this.locals[cell] = merge(this.locals[cell], origin);
    });
  }

  private note(statement: Statement & { op: 'note' }, guard?: Set<NamedState>): void {
    const { note, values } = statement;
    switch (note.kind) {
      case 'call':
        return this.enter(note);
      case 'return':
        return this.leave(this.calls.pop(), values[0] && this.of(values[0], statement)?.roll);
      case 'done':
        return this.stored.clear();
      case 'ends':
        return void this.deciding.set(statement, [...(guard ?? [])]);
      case 'roll':
        this.rolls += 1;
        if (values[0].op === 'cell') this.locals[values[0].cell] = { roll: this.rolls };
        return;
      case 'write':
        return this.noteWrite(note, values[1]);
      case 'compare':
        return this.compare(statement, note);
    }
  }

  /** A book's rule that gives back the roll that it tests, as for a re-roll, makes no check: its caller does. */
  private leave(call: OpenCall | undefined, given: number | undefined): void {
    if (!call?.isBundled || !call.givesNumber || given === undefined) return;
    for (const [statement, roll] of call.checks)
      if (roll >= given || roll <= call.rolls) this.checks.delete(statement);
  }

  private noteWrite({ initial }: Note & { kind: 'write' }, target: Expression): void {
    const state = 'cell' in target ? this.stateAt.get(target.cell) : undefined;
    if (!state) return;
    const { roll, states } = this.lastWritten ?? {};
    if (states?.has(state) && !initial) this.stocks.add(state);
    if (roll === undefined || initial || this.stocks.has(state)) this.stored.delete(state);
    else this.stored.set(state, { ...this.plain.get(state), roll });
  }

  private compare(statement: Statement & { op: 'note' }, note: Note & { kind: 'compare' }): void {
    const { operator, shown, link, span } = note;
    const call = this.calls.at(-1);
    const { comparisons } = call?.source ?? this.outermost;
    comparisons.set(span, (comparisons.get(span) ?? new Set<Compare>()).add(statement));
    const [left, right] = statement.values;
    const [ofLeft, ofRight] = statement.values.map((side) => this.of(side, statement));
    const roll = joined(ofLeft?.roll, ofRight?.roll, Math.max);
    if (roll === undefined || shown === 'character' || shown === 'flag') return;
    // A rule that is handed a roll often only looks at it: whether there is any damage, or whether a die is a natural 20.
    if (call && roll <= call.rolls) {
      const isEquality = operator === '==' || operator === '!=';
      if (known(right) === 0 && operator !== '>=' && operator !== '<') return;
      if (isEquality && (call.givesNumber || shown !== 'number')) return;
    }
    call?.checks.push([statement, roll]);
    if (link) return void this.checks.set(statement, {});
    const [first, second] = [ofLeft?.roll ?? 0, ofRight?.roll ?? 0];
    const margins = known(right) === 0 ? ofLeft?.margins : undefined;
    const dc = shown !== 'number' || first === second ? undefined : first < second ? left : right;
    this.checks.set(statement, margins ? { margins } : { dc });
  }
}
