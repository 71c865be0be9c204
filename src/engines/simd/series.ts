// Counts the time series that seldom change, at a cost only when they do. A table has a slice for each point, and in it a count
// for each level of each series: how many more characters are at that level than at the point before.
import { FATE, type Model } from '../../model/model.js';
import type { Sink } from '../engine.js';
import type { Locals } from '../wasm/assembly.js';
import type { Compilation } from './compilation.js';
import type { VectorValue } from './graph.js';
import { fixed, i32, instruction, when, WORD_BYTES, type Code } from '../wasm/instructions.js';
import type { Kernel } from './kernel.js';
import { drain, increase, valueOf } from './lanes.js';
import type { List } from './memory.js';
import type { Predicate } from './predicate.js';
import { giveStrays, metricSources, type Counts, type SeriesSource, type SeriesWindow } from './windows.js';

/** Two levels below the first, which nobody reads. A stray is a reading with no level: JavaScript counts those. */
const [UNCOUNTED, STRAYED] = [-1, -2];

export interface Series extends SeriesWindow {
  /** From the start of a slice to level 0. */
  offset: number;
  /** The columns of each character's level, as the table has it and as it is. */
  before: number;
  now: number;
  changed: List;
  /** The strays of the last tick, if there can be any. */
  strays?: List;
}

export function sourcesOf(model: Model): SeriesSource[] {
  const { metrics, readings, phases } = model;
  const sources = metricSources(model).filter(({ metric }) => metrics[metric].charted);
  return phases ? [...sources, { cell: readings[phases.reading] }] : sources;
}

export class SeriesCounters {
  readonly all: Series[];
  private readonly points: number;
  private readonly table: number;
  private sliceBytes = 0;

  constructor({ model, memory }: Compilation, windows: SeriesWindow[]) {
    this.points = model.points.length;
    this.all = windows.map((window, index) => {
      const offset = this.sliceBytes - STRAYED * WORD_BYTES;
      this.sliceBytes = offset + window.levels * WORD_BYTES;
      return {
        ...window,
        offset,
        before: memory.levels[index],
        now: memory.column(),
        changed: memory.list(),
        strays: window.mayStray ? memory.list() : undefined,
      };
    });
    this.table = memory.allocate((this.points + 1) * this.sliceBytes);
  }

  /** Nobody reads the slice past the last point. */
  sliceAt(point: Code): Code {
    return i32.add(i32.const(this.table), instruction('i32.mul', point, i32.const(this.sliceBytes)));
  }

  begin(kernel: Kernel): void {
    for (const { before } of this.all) kernel.store(before, kernel.v.number(UNCOUNTED));
  }

  /** The lanes whose level is not the one that the table has. A stray's never is. */
  hasChanged(series: Series, kernel: Kernel, lanes: Predicate): VectorValue {
    return kernel.v.not(kernel.v.equal(this.levelOf(series, kernel, lanes), kernel.load(series.before)));
  }

  listChanges(series: Series, kernel: Kernel, lanes: Predicate): void {
    kernel.store(series.now, this.levelOf(series, kernel, lanes));
    kernel.collect(series.changed, kernel.v.and(lanes.mask, this.hasChanged(series, kernel, lanes)));
  }

  /** Moves the listed characters to their new levels. */
  countChanges(compilation: Compilation, locals: Locals, slice: Code): Code {
    const [level, cursor] = [locals.add(), locals.add()];
    return this.all.map((series) => {
      const { cell, levels, before, now, changed, strays } = series;
      const listStray = (lane: Code): Code =>
        when(
          instruction('i32.eq', level.get, i32.const(levels)),
          i32.store([cursor.get, 0], valueOf(compilation, cell, lane)),
          cursor.set(i32.add(cursor.get, i32.const(WORD_BYTES))),
          level.set(i32.const(STRAYED)),
        );
      const moves = drain(locals, changed, (lane) => [
        this.count(locals, series, slice, i32.load([lane, before]), -1),
        level.set(i32.load([lane, now])),
        strays ? listStray(lane) : [],
        this.count(locals, series, slice, level.get, 1),
        i32.store([lane, before], level.get),
      ]);
      return strays
        ? [cursor.set(i32.const(strays.start)), moves, i32.store(fixed(strays.end), cursor.get)]
        : moves;
    });
  }

  /** Takes a character who has finished out of the counts, from this slice on. */
  remove(locals: Locals, slice: Code, lane: Code): Code {
    return this.all.map((series) => this.count(locals, series, slice, i32.load([lane, series.before]), -1));
  }

  /** After each point. */
  giveStrays(words: Int32Array, point: number, sink: Sink): void {
    for (const series of this.all) {
      if (series.strays)
        giveStrays(words, series.strays, (value, count) => give(sink, series, point, value, count));
    }
  }

  /** After the last character. It leaves the table empty. */
  giveCounts({ words, levelsUsed }: Counts, sink?: Sink): void {
    for (const series of this.all) {
      const counts = new Int32Array(series.levels);
      let used = 0;
      for (let point = 0; point < this.points; point++) {
        const first = (this.table + point * this.sliceBytes + series.offset) / WORD_BYTES;
        const changed = levelsUsed(first * WORD_BYTES, series.levels);
        for (let level = 0; level < changed; level++) counts[level] += words[first + level];
        words.fill(0, first, first + changed);
        used = Math.max(used, changed);
        while (used > 0 && counts[used - 1] === 0) used--;
        if (!sink || used === 0) continue;
        // With the highest first, the sink's bins widen once.
        give(sink, series, point, series.low + used - 1, counts[used - 1]);
        for (let level = 0; level < used - 1; level++)
          if (counts[level] !== 0) give(sink, series, point, series.low + level, counts[level]);
      }
    }
  }

  private levelOf(
    { metric, cell, counted, low, levels, strays }: Series,
    { v, cells }: Kernel,
    lanes: Predicate,
  ): VectorValue {
    const place = v.plus(cells.read(cell, lanes), -low);
    const level = strays ? v.op('i32x4.min_u', place, v.number(levels)) : place;
    if (metric === undefined) return v.or(level, v.nonZero(cells.read(FATE, lanes)));
    return counted === undefined ? level : v.or(level, v.equal(cells.read(counted, lanes), v.none));
  }

  private count(locals: Locals, { offset }: Series, slice: Code, level: Code, change: number): Code {
    // An address cannot go below its base, so the offset is added first.
    const address = i32.add(i32.add(slice, i32.const(offset)), i32.shl(level, Math.log2(WORD_BYTES)));
    return increase(locals, address, change);
  }
}

function give(sink: Sink, { metric }: Series, point: number, value: number, count: number): void {
  if (metric === undefined) sink.addPhase(value, point, count);
  else sink.addReading(metric, point, value, count);
}
