// Counts how characters finish: their fates and last readings. For short lives, JavaScript would take longer to go
// through their rows than the rules took to run. A character whom these tables cannot hold is still given as a row.
import { FATE } from '../../model/model.js';
import type { Sink } from '../engine.js';
import type { Locals } from '../wasm/assembly.js';
import type { Compilation } from './compilation.js';
import { i32, instruction, WORD_BYTES, type Code } from '../wasm/instructions.js';
import { increase, valueOf } from './lanes.js';
import { emptyCounts, metricSources, windowsFor, type Counts, type SeriesWindow } from './windows.js';

/** A charted metric has a slice for each number of points reached, and any other has one slice. */
interface FinalsTable extends SeriesWindow {
  metric: number;
  slices: number;
  /** It begins with a word for those who do not count. */
  sliceBytes: number;
  /** Of level 0 in the first slice. */
  start: number;
}

export class Finals {
  private readonly tables: FinalsTable[];
  private readonly points: number;
  /** For each point, a count for each value of FATE. */
  private readonly fates: number;
  private readonly fatesBytes: number;
  /** Groups and ratios are counted only from rows. */
  private readonly needsRows: boolean;

  constructor({ model, memory }: Compilation) {
    this.points = model.points.length;
    this.needsRows = model.metrics.some(({ by, over }) => by || over !== undefined);
    this.tables = windowsFor(model, this.needsRows ? [] : metricSources(model)).map((window) => {
      const slices = model.metrics[window.metric].charted ? model.points.length + 1 : 1;
      const sliceBytes = (window.levels + 1) * WORD_BYTES;
      return { ...window, slices, sliceBytes, start: memory.allocate(slices * sliceBytes) + WORD_BYTES };
    });
    this.fatesBytes = (model.fates.length + 1) * WORD_BYTES;
    this.fates = memory.allocate(model.points.length * this.fatesBytes);
  }

  /** Whether `count` can take the character. */
  holds(compilation: Compilation, lane: Code): Code {
    return this.tables
      .filter(({ mayStray }) => mayStray)
      .map((table) => i32.less(levelOf(compilation, table, lane), i32.const(table.levels)))
      .reduce((all, fits) => instruction('i32.and', all, fits), i32.const(Number(!this.needsRows)));
  }

  /** `point` is the first at or after this tick, and `reached` is how many lie at or before it. */
  count(compilation: Compilation, locals: Locals, lane: Code, point: Code, reached: Code): Code {
    const add = (start: number, slice: Code, sliceBytes: number, level: Code): Code => {
      const first = i32.add(i32.const(start), instruction('i32.mul', slice, i32.const(sliceBytes)));
      return increase(locals, i32.add(first, i32.shl(level, Math.log2(WORD_BYTES))), 1);
    };
    return [
      add(this.fates, point, this.fatesBytes, valueOf(compilation, FATE, lane)),
      this.tables.map((table) => {
        const { start, slices, sliceBytes, counted } = table;
        const isLeftOut =
          counted === undefined ? i32.const(0) : instruction('i32.eqz', valueOf(compilation, counted, lane));
        const level = instruction(
          'i32.or',
          levelOf(compilation, table, lane),
          instruction('i32.sub', i32.const(0), isLeftOut),
        );
        return add(start, slices > 1 ? reached : i32.const(0), sliceBytes, level);
      }),
    ];
  }

  /** After the last character. It leaves the tables empty. */
  giveCounts(counts: Counts, sink?: Sink): void {
    for (let point = 0; point < this.points; point++)
      emptyCounts(counts, this.fates + point * this.fatesBytes, this.fatesBytes / WORD_BYTES, (fate, count) =>
        sink?.addFinished(fate, point, count),
      );
    for (const { metric, low, levels, slices, sliceBytes, start } of this.tables) {
      for (let reached = 0; reached < slices; reached++)
        emptyCounts(counts, start + reached * sliceBytes, levels, (level, count) =>
          sink?.addFinal(metric, reached, low + level, count),
        );
    }
  }
}

function levelOf(compilation: Compilation, { cell, low }: FinalsTable, lane: Code): Code {
  return instruction('i32.sub', valueOf(compilation, cell, lane), i32.const(low));
}
