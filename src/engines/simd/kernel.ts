// A kernel is one loop over the vectors of a work list. Its body has no branches for the processor to guess:
// each side of an `if` runs under a mask (if-conversion), or puts its vectors on a work list for a later kernel.
import type { Expression, Statement } from '../../model/model.js';
import { END } from '../layout.js';
import { marksEnding } from './analysis/costs.js';
import { exitsOf } from './analysis/exits.js';
import { NOBODY, type Idle } from './analysis/live-intervals.js';
import { CellVectors } from './cells.js';
import { Columns } from './columns.js';
import type { Compilation } from './compilation.js';
import { Generators } from './draws.js';
import { ExpressionWriter, failIfAny } from './expressions.js';
import type { VectorValue } from './graph.js';
import { i32, instruction, LANES, when, WORD_BYTES, type Code } from '../wasm/instructions.js';
import type { Fused } from './fusion.js';
import { KernelLoop } from './kernel-loop.js';
import type { List } from './memory.js';
import { Predicate } from './predicate.js';
import { RegionMasks } from './region-masks.js';
import type { IfStatement, MaskedStep, Piece, Region } from './regions.js';
import { Vectors } from './vectors.js';

export class Kernel {
  readonly v: Vectors;
  readonly cells: CellVectors;
  readonly expressions: ExpressionWriter;
  private readonly loop: KernelLoop;
  private readonly columns: Columns;
  private readonly everyLane: Predicate;
  private readonly masks: RegionMasks;
  /** The lanes of each region, as its latest piece had them. */
  private readonly regionLanes = new Map<Region, Predicate>();
  /** By label: the lanes that have left each block in this piece, and where the blocks that lie within it end. */
  private readonly departed = new Map<number, VectorValue>();
  private readonly blockEnds = new Map<number, number>();
  private readonly endings: { mask: VectorValue; marks: Statement[]; regions: Region[] }[] = [];
  /** Of the piece in hand. */
  private unfinished: Region[] = [];
  private resume = Infinity;
  /** The lanes that have met a common ending in it. */
  private dropped!: VectorValue;
  /** How often the pilot came to the kernel's code. */
  private readonly runs: number;

  constructor(
    private readonly compilation: Compilation,
    private readonly fused: Fused,
  ) {
    this.loop = new KernelLoop(fused.host);
    const v = (this.v = new Vectors(this.loop.graph, compilation.memory));
    const spans = fused.pieces.map(({ span }) => span);
    const span = {
      from: Math.min(...spans.map(({ from }) => from)),
      to: Math.max(...spans.map(({ to }) => to)),
    };
    this.runs = Math.max(...fused.pieces.map(({ runs }) => runs));
    this.everyLane = new Predicate(v);
    this.columns = new Columns(v, fused.host.isGathered ? fused.host.work : undefined);
    this.masks = new RegionMasks(v, fused, this.columns, compilation.memory.spareLane);
    this.cells = new CellVectors(compilation, v, this.columns, this.everyLane, span);
    this.expressions = new ExpressionWriter(compilation, v, this.cells);
  }

  /** Adds the kernel to the module, and gives its index. */
  write(): number {
    for (const piece of this.fused.pieces) this.piece(piece);
    this.cells.finish();
    this.updateMasks();
    return this.compilation.module.add(this.loop.locals, this.loop.body());
  }

  load(column: number): VectorValue {
    return this.columns.load(column);
  }

  store(column: number, value: VectorValue): void {
    this.columns.store(column, value);
  }

  /** These lanes are the region's from now on. */
  enlist(region: Region, mask: VectorValue): void {
    this.masks.make(region, mask);
  }

  /** Makes a list of the lanes in the mask. */
  collect(list: List, mask: VectorValue): void {
    const { v } = this;
    const { memory } = this.compilation;
    const bits = v.op('i32x4.bitmask', mask);
    this.loop.listLanes(list, this.columns.packed(bits, memory), v.op('i32.popcnt', bits), memory.spareLane);
  }

  /** Leaves a uniform condition for the code that calls the kernel. */
  decide(condition: Expression, lanes: Predicate): void {
    const { decision } = this.compilation.memory;
    this.v.graph.store(
      'v128.store',
      [this.v.graph.scalar(0), this.expressions.test(condition, lanes)],
      decision,
      decision,
    );
  }

  private piece({ region, actions, span, unfinished }: Piece): void {
    const isAlone = this.masks.isAlone(region);
    const mask = this.masks.of(region);
    let outer: Predicate | undefined;
    for (let around: Region | undefined = region; around && !outer; around = around.outer)
      outer = this.regionLanes.get(around);
    const idle = isAlone
      ? NOBODY
      : { resume: region.resume, ended: this.compilation.live.mayHaveEnded(span.from) };
    const isSame =
      outer?.mask === mask && outer.idle.resume === idle.resume && outer.idle.ended === idle.ended;
    const lanes = isSame ? outer! : (outer ?? this.everyLane).narrowedTo(mask, idle);
    this.regionLanes.set(region, lanes);
    [this.unfinished, this.resume] = [unfinished, region.resume];
    this.dropped = this.v.none;
    this.list(actions, lanes);
    for (const [label, gone] of this.departed)
      for (const each of region.left(label, unfinished))
        this.masks.lose(each, label === END ? 'ended' : 'left', gone);
    for (const each of unfinished) this.masks.lose(each, 'left', this.dropped);
    this.departed.clear();
  }

  private list(actions: MaskedStep[], lanes: Predicate): void {
    const { v } = this;
    // The marks of a rare ending are written only for the few vectors that have one.
    const last = actions.at(-1);
    const ends = last?.op === 'end' && !this.isCommon(last);
    const marked = ends
      ? actions.slice(0, -1).findLastIndex((action) => !marksEnding(action as Statement)) + 1
      : Infinity;
    for (const action of actions.slice(0, marked)) {
      this.action(action, lanes);
      if (action.op === 'write' || action.op === 'enlist' || this.departed.size === 0) continue;
      const exits = exitsOf(action.op === 'split' ? action.branch : action).filter((label) =>
        this.departed.has(label),
      );
      if (exits.length === 0) continue;
      const gone = exits.map((label) => this.departed.get(label)!).reduce((a, b) => v.or(a, b));
      const resume = Math.min(
        ...exits.map((label) => this.blockEnds.get(label) ?? (label === END ? Infinity : this.resume)),
      );
      lanes = lanes.where(v.not(gone), { resume, ended: exits.includes(END) });
    }
    if (ends) this.end(lanes, actions.slice(marked, -1) as Statement[]);
  }

  private action(action: MaskedStep, lanes: Predicate): void {
    const { v, cells, expressions } = this;
    const value = (node: Expression): VectorValue => expressions.value(node, lanes);
    switch (action.op) {
      case 'set':
        return cells.write(action.cell, value(action.value), lanes);
      case 'store':
        return cells.store(action, value(action.index), value(action.value), lanes);
      case 'roll':
        return this.draw(action.cell, lanes, (dice) => dice.roll(value(action.sides), action.most));
      case 'chance': {
        const [, most] = expressions.rangeOf(action.outOf);
        return this.draw(action.cell, lanes, (dice) =>
          v.flag(dice.chance(value(action.hits), value(action.outOf), most)),
        );
      }
      case 'if':
        return this.branch(action, [action.yes, action.no], lanes);
      case 'split':
        return this.branch(action.branch, action.sides, lanes);
      case 'block':
        this.blockEnds.set(action.label, this.compilation.live.spanOf(action).to);
        this.list(action.body, lanes);
        this.blockEnds.delete(action.label);
        return void this.departed.delete(action.label);
      case 'leave':
        return this.depart(action.label, lanes);
      case 'end':
        return this.isCommon(action) ? this.endAtOnce(lanes) : this.end(lanes, []);
      case 'fault':
        return failIfAny(v, lanes.mask);
      case 'enlist': {
        const passing = action.condition ? expressions.test(action.condition, lanes) : v.all;
        return this.enlist(action.region, v.and(lanes.mask, passing));
      }
      case 'write':
        return action.write(this, lanes);
    }
  }

  private draw(cell: number, lanes: Predicate, outcome: (dice: Generators) => VectorValue): void {
    const { cells, compilation } = this;
    const dice = new Generators(
      this.v,
      compilation.dice.map((word) => cells.read(word, lanes)),
    );
    cells.write(cell, outcome(dice), lanes);
    compilation.dice.forEach((word, index) => cells.write(word, dice.words[index], lanes));
  }

  private branch(branch: IfStatement, [yes, no]: MaskedStep[][], lanes: Predicate): void {
    const idle = (side: Statement[]): Idle => ({
      resume: this.compilation.live.spanOf(side).to,
      ended: false,
    });
    const condition = this.expressions.test(branch.condition, lanes);
    const first = lanes.where(condition, idle(branch.yes));
    this.list(yes, first);
    if (no.length === 0) return;
    first.isOtherSideOpen = true;
    this.list(no, lanes.where(this.v.not(condition), idle(branch.no), first));
    first.isOtherSideOpen = false;
  }

  private depart(label: number, { mask }: Predicate): void {
    this.departed.set(label, this.v.or(this.departed.get(label) ?? this.v.none, mask));
  }

  private end(lanes: Predicate, marks: Statement[]): void {
    this.depart(END, lanes);
    this.endings.push({ mask: lanes.mask, marks, regions: this.unfinished });
  }

  /** A branch for it would often be guessed wrong. */
  private isCommon(end: Statement): boolean {
    const { pilot, sizes } = this.compilation;
    return pilot.runsOf(end) > sizes.ending * this.runs;
  }

  private endAtOnce(lanes: Predicate): void {
    this.depart(END, lanes);
    this.dropped = this.v.or(this.dropped, lanes.mask);
  }

  private updateMasks(): void {
    const { v, masks } = this;
    for (const { region, mask, isNew } of masks.changed()) {
      if (region.needsMask()) this.store(region.work.mask, mask);
      if (!isNew || !region.isListed) continue;
      if (region.isGathered) this.collect(region.work, mask);
      else this.loop.listVector(region.work, v.op('v128.any_true', mask));
    }
    for (const { mask, marks, regions } of this.endings) {
      this.writeEndings(mask, [
        ...marks
          .filter(marksEnding)
          .map(({ cell, value }) => [this.compilation.memory.cell(cell), value.value]),
        ...regions.filter((region) => masks.outlasts(region)).map(({ work }) => [work.mask, 0]),
      ]);
    }
  }

  /** Puts a number in each of some columns, for the lanes of a mask. Few vectors have any, so this has a branch. */
  private writeEndings(mask: VectorValue, writes: number[][]): void {
    const place = this.loop.locals.add();
    const forLane = (bits: Code, offset: Code, lane: number): Code =>
      when(
        instruction('i32.and', bits, i32.const(1 << lane)),
        place.set(offset),
        writes.map(([column, number]) => i32.store([place.get, column], i32.const(number))),
      );
    const { bases } = this.columns;
    this.v.graph.effect(
      [this.v.op('i32x4.bitmask', mask), ...bases],
      (bits, ...offsets) =>
        when(
          bits,
          LANES.map((lane) =>
            forLane(bits, offsets[lane] ?? i32.add(offsets[0], i32.const(lane * WORD_BYTES)), lane),
          ),
        ),
      writes.map(([column]) => column),
    );
  }
}
