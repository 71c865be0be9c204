// Finds the range of every value, and with it drops dead branches and checks that cannot fail.
//
// At the head of a loop, a cell that the loop writes is known only by the range of all that is ever written
// to it. Each pass tightens those ranges for the next, and every pass is sound, so it can stop after any.
import { FATE, type Model, type Statement } from '../model.js';
import { eachCellOf, eachStatement } from '../walk.js';
import { CellRanges } from './cell-ranges.js';
import { ExpressionNarrower, firstIn } from './expression-ranges.js';
import { Implications } from './implications.js';
import { RangeEnvironment, type Path } from './range-environment.js';
import { Body, type Step, type Term } from './working-copy.js';
import { buildsOn, changeOf, WriteBounds, type RangeChange } from './write-bounds.js';

const MOST_PASSES = 6;
/** Following every way out of a block with more would take time that grows with their square. */
const MOST_EXITS = 64;

type Of<Op> = Extract<Statement, { op: Op }>;

/** By a loop's body. The points of a study narrow the same code again and again. */
const writtenIn = new WeakMap<Statement[], number[]>();

/** Each once. Rows make for so many writes that a `Set` would take longer than the pass. */
function listWritten(statements: Statement[], cells: number): number[] {
  const isListed = new Uint8Array(cells);
  const listed: number[] = [];
  const add = (cell: number): unknown => isListed[cell] || ((isListed[cell] = 1), listed.push(cell));
  eachStatement(statements, (statement) => eachCellOf(statement, add));
  return listed;
}

class RangePass {
  readonly environment: RangeEnvironment;
  readonly writeBounds: WriteBounds;
  /** The most times that the code in hand can run for one character. */
  runs = 1;
  private readonly values: ExpressionNarrower;
  private readonly blocks = new Map<number, { mark: number; exits: Path[] }>();
  /** The cell of each write so far. */
  private readonly written: number[] = [];
  private readonly implications = new Implications(this.written);

  /** `reached` collects the statements and constants that are met. */
  constructor(
    private readonly bounds: CellRanges,
    isLocal: Uint8Array,
    private readonly reached: Set<object> | undefined,
  ) {
    this.environment = new RangeEnvironment(bounds, isLocal);
    this.writeBounds = new WriteBounds(isLocal);
    this.values = new ExpressionNarrower(this.environment, this.implications, reached);
  }

  /** Narrows some statements, and says whether their end can be reached. */
  body(body: Body): boolean {
    const out: Step[] = [];
    const reachesEnd = this.steps(body, out);
    body.steps = out;
    return reachesEnd;
  }

  /** The same, for code that runs again and again. */
  repeated(body: Body): boolean {
    const before = this.written.length;
    const reachesEnd = this.implications.aside(() => this.body(body));
    body.written = this.written.slice(before);
    return reachesEnd;
  }

  /** Forgets what a loop's body may change. */
  goRound({ written, source }: Body): void {
    if (!written && !writtenIn.has(source))
      writtenIn.set(source, listWritten(source, this.bounds.low.length));
    const cells = written ?? writtenIn.get(source)!;
    // Whoever sets FATE ends, and does not come round.
    for (let at = 0; at < cells.length; at++) if (cells[at] !== FATE) this.environment.lose(cells[at]);
  }

  /** Adds those that are left to `out`. */
  private steps({ steps }: Body, out: Step[]): boolean {
    for (let index = 0; index < steps.length; index++) {
      this.reached?.add(steps[index].source);
      if (!this.step(steps[index], out)) return false;
    }
    return true;
  }

  private step(step: Step, out: Step[]): boolean {
    const { op, source } = step;
    if (op === 'if') return this.branch(step, out);
    if (op === 'block') return this.block(step, out);
    if (op === 'repeat') return this.repeat(step, out);
    out.push(step);
    switch (op) {
      case 'set':
      case 'store':
        this.assign(this.values.narrowPlace(step.place), (step.first = this.values.narrow(step.first)));
        return true;
      case 'roll':
        step.first = this.values.narrow(step.first);
        step.most = Math.max(1, Math.min(step.most, step.first.high));
        this.write((source as Of<'roll'>).cell, 1, step.most, undefined, false);
        return true;
      case 'chance': {
        const hits = (step.first = this.values.narrow(step.first));
        const outOf = (step.second = this.values.narrow(step.second));
        const [must, may] = [hits.high > 0 && hits.low >= outOf.high, hits.high > 0];
        this.write((source as Of<'chance'>).cell, Number(must), Number(may), undefined, false);
        return true;
      }
      case 'loop':
        if (this.rounds(step.body, (source as Of<'loop'>).limit)) return this.body(step.otherwise);
        step.otherwise.steps = [];
        return false;
      case 'forget': {
        const { cell, length } = source as Of<'forget'>;
        for (let offset = 0; offset < length; offset++) this.written.push(cell + offset);
        return true;
      }
      case 'leave': {
        const { mark, exits } = this.blocks.get((source as Of<'leave'>).label)!;
        if (exits.length < MOST_EXITS) exits.push(this.environment.pathSince(mark));
        return false;
      }
      default:
        return op === 'note';
    }
  }

  private assign(place: Term, value: Term): void {
    const { cell, length } = place;
    const change = buildsOn(value, place) ? changeOf(value, place, this.values) : undefined;
    if (place.op === 'cell') return this.write(cell, value.low, value.high, change, false);
    for (let offset = firstIn(place); offset < length; offset++)
      this.write(cell + offset, value.low, value.high, change, true);
  }

  private write(
    cell: number,
    low: number,
    high: number,
    change: RangeChange | undefined,
    mayMiss: boolean,
  ): void {
    const { bounds } = this;
    const isOutside = low > bounds.high[cell] || high < bounds.low[cell];
    if (isOutside || low < bounds.low[cell]) low = bounds.low[cell];
    if (isOutside || high > bounds.high[cell]) high = bounds.high[cell];
    this.writeBounds.record(cell, low, high, change, this.runs);
    this.written.push(cell);
    if (mayMiss) this.environment.widen(cell, low, high);
    else this.environment.set(cell, low, high);
  }

  private branch(step: Step, out: Step[]): boolean {
    const condition = (step.first = this.values.narrow(step.first));
    if (condition.op === 'number') return this.steps(condition.low ? step.body : step.otherwise, out);
    const paths: Path[] = [];
    const before = this.written.length;
    this.side(step.body, condition, true, paths);
    this.side(step.otherwise, condition, false, paths);
    this.environment.join(paths);
    this.implications.note(step, before);
    out.push(step);
    return paths.length > 0;
  }

  /** Narrows one side of a branch, and adds to `paths` if its end can be reached. */
  private side(body: Body, condition: Term, outcome: boolean, paths: Path[]): void {
    const { environment } = this;
    const mark = environment.mark();
    const implied = this.implications.mark();
    this.values.assume(condition, outcome);
    if (this.body(body)) paths.push(environment.pathSince(mark));
    environment.undo(mark);
    this.implications.undo(implied);
  }

  private repeat(step: Step, out: Step[]): boolean {
    const { op, low: fewest, high: most } = (step.first = this.values.narrow(step.first));
    if (op === 'number' && most <= 1) return most < 1 || this.steps(step.body, out);
    out.push(step);
    if (most < 1) step.body.steps = [];
    return most < 1 || this.rounds(step.body, most) || fewest < 1;
  }

  /** Narrows the body of a loop, and says whether it can go round. */
  private rounds(body: Body, most: number): boolean {
    const { environment, runs } = this;
    this.goRound(body);
    const mark = environment.mark();
    this.runs *= most;
    const goesRound = this.repeated(body);
    this.runs = runs;
    environment.undo(mark);
    return goesRound;
  }

  private block(step: Step, out: Step[]): boolean {
    const { environment } = this;
    const mark = environment.mark();
    const implied = this.implications.mark();
    const before = this.written.length;
    const exits: Path[] = [];
    this.blocks.set((step.source as Of<'block'>).label, { mark, exits });
    const reachesEnd = this.body(step.body);
    if (exits.length === 0) {
      for (const inner of step.body.steps) out.push(inner);
      return reachesEnd;
    }
    this.implications.undo(implied);
    if (reachesEnd) exits.push(environment.pathSince(mark));
    environment.undo(mark);
    if (exits.length < MOST_EXITS) environment.join(exits);
    else for (const cell of this.written.slice(before)) environment.lose(cell);
    out.push(step);
    return true;
  }
}

/** A working copy of a model, and the bounds of its cells. */
class Narrowing {
  private readonly start: Body;
  private readonly tick: Body;
  private readonly reading: Body;
  private readonly isLocal: Uint8Array;

  constructor(
    private readonly model: Model,
    public bounds = CellRanges.of(model.cells),
  ) {
    this.start = new Body(model.start);
    this.tick = new Body(model.tick);
    this.reading = new Body(model.reading);
    this.isLocal = new Uint8Array(model.cells.map(({ role }) => Number(role === 'local')));
  }

  pass(reached?: Set<object>): void {
    const { start, tick, reading, model } = this;
    const pass = new RangePass(this.bounds, this.isLocal, reached);
    const lastTick = model.points[model.points.length - 1];
    if (pass.body(start) && lastTick > 0) {
      pass.goRound(tick);
      pass.goRound(reading);
      pass.runs = lastTick;
      pass.repeated(tick);
    } else tick.steps = [];
    // A reading may follow any `end`.
    pass.environment.undo(0);
    pass.runs = lastTick + 1;
    pass.repeated(reading);
    this.bounds = pass.writeBounds.narrowed(model.cells, this.bounds);
  }

  settle(): this {
    for (let passes = 1; ; passes++) {
      const before = this.bounds;
      this.pass();
      if (passes === MOST_PASSES || !hasShrunk(before, this.bounds)) return this;
    }
  }

  toModel(): Model {
    const [start, tick, reading] = [this.start, this.tick, this.reading].map((body) => body.toStatements());
    return { ...this.model, start, tick, reading, cells: this.bounds.applyTo(this.model.cells) };
  }
}

/** Whether another pass is likely to find more. */
function hasShrunk(before: CellRanges, after: CellRanges): boolean {
  return before.low.some((low, cell) => {
    const width = before.high[cell] - low;
    return width > 0 && (after.high[cell] - after.low[cell]) * 2 <= width;
  });
}

export function narrowRanges(model: Model): Model {
  return new Narrowing(model).settle().toModel();
}

/** The statements and constants of the model that can be reached. */
export function findReached(model: Model): Set<object> {
  const reached = new Set<object>();
  // A fresh copy, which still has the constants that the passes folded away.
  new Narrowing(model, new Narrowing(model).settle().bounds).pass(reached);
  return reached;
}
