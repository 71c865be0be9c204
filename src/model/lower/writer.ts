// Writes the statements of a model, and keeps effects in the order that the designer wrote them.
import { inFigures, LIMITS } from '../../format/limits.js';
import { refuse } from '../../format/problems.js';
import type { Span } from '../../format/source.js';
import { OVERFLOW, ZERO_DIVISOR } from '../../language/constants.js';
import { TOO_DEEP } from '../../language/check/scope.js';
import {
  choose,
  compare,
  isKnownTo,
  item,
  known,
  logic,
  not,
  number,
  operation,
  read,
  ZERO,
  type Row,
} from '../builders.js';
import {
  ANY,
  type Arithmetic,
  type Cell,
  type CellTag,
  type Expression,
  type Note,
  type Range,
  type Statement,
} from '../model.js';
import type { Sites } from './sites.js';
import { StaticRanges } from './static-ranges.js';
import { cellsWritten, eachCellOf, eachPart, mayFault } from '../walk.js';

export interface Captured<T> {
  statements: Statement[];
  value: T;
}

export class Writer {
  readonly cells: Cell[] = [];
  readonly ranges = new StaticRanges(this.cells);
  /** Steps written so far. Notes are not counted, so that a story unrolls the same loops as a sampled run. */
  size = 0;
  /** Notes written so far. */
  notes = 0;
  private statements: Statement[] = [];
  private readonly enclosing: Span[] = [];
  private labels = 0;
  /** Cells that keep their value for as long as anything reads them. */
  private readonly steady = new Set<number>();

  constructor(
    readonly sites: Sites,
    readonly takesNotes: boolean,
    /** Of the spans that enclose a step, outermost first: the one at which to report a limit. */
    private readonly blamed: (spans: Span[]) => Span,
  ) {}

  grow(steps: number, span: Span): void {
    this.size += steps;
    if (this.size <= LIMITS.modelSize) return;
    const message = `With every rule written out where it is called, this has over ${inFigures(LIMITS.modelSize)} steps.`;
    const hint =
      'Call large rules from fewer places. A loop calls from one, and so do fights whose code is written exactly alike.';
    refuse(message, this.blamed([...this.enclosing, span]), hint);
  }

  /** One more step, inside the current one. */
  nested<T>(span: Span, write: () => T): T {
    this.enter(span);
    const result = write();
    this.exit();
    return result;
  }

  /** The two halves of `nested`, for the steps that are most often written. */
  enter(span: Span): void {
    this.grow(1, span);
    if (this.enclosing.push(span) > LIMITS.modelDepth) refuse(TOO_DEEP, this.blamed(this.enclosing));
  }

  exit(): void {
    this.enclosing.pop();
  }

  cell(name: string, role: Cell['role'], range: Range = ANY, tag?: CellTag): number {
    return this.cells.push({ name, role, range, tag }) - 1;
  }

  /** A local that will be written again. */
  variable(name: string, start: Expression, range?: Range): number {
    const cell = this.cell(name, 'local', range);
    this.set(cell, start);
    return cell;
  }

  /** Reads a local that is not written again while the result is in use. */
  settled(cell: number): Expression {
    this.steady.add(cell);
    return read(cell);
  }

  /** Evaluates now, and gives something that can be read any number of times later. */
  hold(value: Expression, name = 'a value'): Expression {
    if (value.op === 'number' || (value.op === 'cell' && this.steady.has(value.cell))) return value;
    const cell = this.variable(name, value);
    this.ranges.define(cell, value);
    return this.settled(cell);
  }

  emit(statement: Statement): void {
    this.statements.push(statement);
  }

  append(statements: Statement[]): void {
    for (let at = 0; at < statements.length; at++) this.statements.push(statements[at]);
  }

  /** Whether the last statement written jumps, so that nothing after it can run. */
  get hasLeft(): boolean {
    const op = this.statements.at(-1)?.op;
    return op === 'leave' || op === 'end';
  }

  capture<T>(write: () => T): Captured<T> {
    const outer = this.statements;
    const statements = (this.statements = []);
    const value = write();
    this.statements = outer;
    return { statements, value };
  }

  set(cell: number, value: Expression): void {
    this.emit({ op: 'set', cell, value });
  }

  store(row: Row, index: Expression, value: Expression): void {
    const place = item(row, index);
    if (place.op === 'cell') this.set(place.cell, value);
    else this.emit({ op: 'store', cell: row.cell, length: row.length, index, value });
  }

  note(note: () => Note, ...values: Expression[]): void {
    if (!this.takesNotes) return;
    this.notes++;
    this.emit({ op: 'note', note: note(), values });
  }

  /** Evaluates left to right: a value is held if the statements of a later one could disturb it. */
  inOrder(operands: (() => Expression)[]): Expression[] {
    const parts = operands.map((operand) => this.capture(operand));
    return parts.map(({ statements, value }, index) => {
      this.append(statements);
      return this.keptThrough(
        value,
        parts.slice(index + 1).flatMap((part) => part.statements),
      );
    });
  }

  /** Gives a value that these statements, which are to be written next, cannot disturb. */
  keptThrough(value: Expression, later: Statement[]): Expression {
    if (later.length === 0 || value.op === 'number') return value;
    if (mayFault(value)) return this.hold(value);
    const changing: number[] = [];
    eachPart(value, (part) => eachCellOf(part, (cell) => this.steady.has(cell) || changing.push(cell)));
    if (changing.length === 0) return value;
    const written = cellsWritten(later);
    return changing.some((cell) => written.has(cell)) ? this.hold(value) : value;
  }

  branch(condition: Expression, yes: () => void, no: () => void = () => {}): void {
    const flag = known(condition) ?? this.ranges.decide(condition);
    if (flag !== undefined) return flag ? yes() : no();
    this.emit({ op: 'if', condition, yes: this.capture(yes).statements, no: this.capture(no).statements });
  }

  /** A choice between two values, whose statements run only if it is chosen. */
  either(condition: Expression, yes: () => Expression, no: () => Expression): Expression {
    const flag = known(condition) ?? this.ranges.decide(condition);
    if (flag !== undefined) return flag ? yes() : no();
    const sides = [this.capture(yes), this.capture(no)];
    if (sides.every(({ statements }) => !statements.length))
      return choose(condition, sides[0].value, sides[1].value);
    const cell = this.cell('a choice', 'local');
    for (const { statements, value } of sides) statements.push({ op: 'set', cell, value });
    this.emit({ op: 'if', condition, yes: sides[0].statements, no: sides[1].statements });
    return this.settled(cell);
  }

  shortCircuit(op: 'and' | 'or', left: Expression, right: () => Expression): Expression {
    const flag = known(left) ?? this.ranges.decide(left);
    if (flag !== undefined) return flag === Number(op === 'and') ? right() : number(flag);
    const { statements, value } = this.capture(right);
    if (statements.length === 0) return logic(op, left, value);
    const rest = (): Expression => (this.append(statements), value);
    return this.either(op === 'and' ? left : not(left), rest, () => number(Number(op === 'or')));
  }

  /** Finds by halving which of the ascending `starts` a held subject has reached last, and takes that case. */
  lookUp(subject: Expression, starts: number[], take: (index: number) => Expression): Expression {
    const search = (from: number, to: number): Expression => {
      if (to - from === 1) return take(from);
      const half = (from + to) >> 1;
      const isBelow = compare(subject, '<', number(starts[half]));
      return this.either(
        isBelow,
        () => search(from, half),
        () => search(half, to),
      );
    };
    return search(0, starts.length);
  }

  /** Writes the code for each of `cases`, of which `index` picks one. */
  dispatch<T>(index: Expression, cases: T[], write: (each: T) => Expression | void): Expression {
    const held = cases.length > 1 ? this.hold(index) : index;
    return this.lookUp(held, [...cases.keys()], (at) => write(cases[at]) ?? ZERO);
  }

  /** `write` is given the label that leaves the block. */
  block(write: (label: number) => void, assumed?: string): void {
    const label = this.labels++;
    const { statements } = this.capture(() => write(label));
    if (statements.length) this.emit({ op: 'block', label, body: statements, assumed });
  }

  leaveIf(condition: Expression, label: number): void {
    this.branch(condition, () => this.emit({ op: 'leave', label }));
  }

  faultIf(condition: Expression, message: string, span: Span): void {
    this.branch(condition, () => this.emit({ op: 'fault', site: this.sites.numberOf(message, span) }));
  }

  /** Arithmetic that stops the run rather than go wrong. */
  checked(
    op: Arithmetic,
    left: Expression,
    right: Expression,
    span: Span,
    ifZero = ZERO_DIVISOR,
  ): Expression {
    if ((op === '/' || op === 'mod') && !isKnownTo(right, (divisor) => divisor !== 0)) {
      [left, right] = [this.hold(left), this.hold(right)];
      this.faultIf(compare(right, '==', ZERO), ifZero, span);
      if (known(right) === 0) return ZERO;
    }
    const alwaysFits =
      op === 'min' ||
      op === 'max' ||
      op === 'mod' ||
      (op === '/' && isKnownTo(right, (divisor) => divisor > 0));
    return operation(op, left, right, alwaysFits ? undefined : this.sites.numberOf(OVERFLOW, span));
  }
}
