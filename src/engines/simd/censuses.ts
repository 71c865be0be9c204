// Counts the time series that change on most ticks, by going through the whole batch at each point. Such a reading
// often drifts, so each point has a window of its own, around the first reading that was taken there.
import type { Sink } from '../engine.js';
import type { Locals } from '../wasm/assembly.js';
import {
  doWhile,
  either,
  fixed,
  i32,
  instruction,
  when,
  WORD_BYTES,
  type Code,
} from '../wasm/instructions.js';
import type { Compilation } from './compilation.js';
import { increase, valueOf } from './lanes.js';
import type { List } from './memory.js';
import { emptyCounts, giveStrays, type Counts, type SeriesWindow } from './windows.js';

/** A slice of its table has a flag for whether it is in use, the reading at level 0, and then a count for each level. */
const [IN_USE, LOW, COUNTS] = [0, 1, 2].map((word) => word * WORD_BYTES);

interface Census extends SeriesWindow {
  table: number;
  sliceBytes: number;
  /** The readings of the last point that fell outside its window. */
  strays: List;
}

export class Censuses {
  private readonly all: Census[];
  private readonly points: number;

  constructor({ model, memory }: Compilation, windows: SeriesWindow[]) {
    this.points = model.points.length;
    this.all = windows.map((window) => {
      const sliceBytes = COUNTS + window.levels * WORD_BYTES;
      return {
        ...window,
        sliceBytes,
        table: memory.allocate(model.points.length * sliceBytes),
        strays: memory.list(),
      };
    });
  }

  /** Counts everyone at a point. `end` is the offset past the last lane in use. */
  count(compilation: Compilation, locals: Locals, point: Code, end: Code): Code {
    const [slice, low, lane, level, cursor] = Array.from({ length: 5 }, () => locals.add());
    return this.all.map((census) => {
      const { cell, counted, levels, table, sliceBytes, strays } = census;
      const value = valueOf(compilation, cell, lane.get);
      const take = either(
        i32.less(level.tee(instruction('i32.sub', value, low.get)), i32.const(levels)),
        increase(
          locals,
          i32.add(i32.add(slice.get, i32.const(COUNTS)), i32.shl(level.get, Math.log2(WORD_BYTES))),
          1,
        ),
        [i32.store([cursor.get, 0], value), cursor.set(i32.add(cursor.get, i32.const(WORD_BYTES)))],
      );
      return [
        slice.set(i32.add(i32.const(table), instruction('i32.mul', point, i32.const(sliceBytes)))),
        lane.set(i32.const(0)),
        when(
          instruction('i32.eqz', i32.load([slice.get, IN_USE])),
          i32.store([slice.get, IN_USE], i32.const(1)),
          i32.store([slice.get, LOW], lowAround(census, value)),
        ),
        low.set(i32.load([slice.get, LOW])),
        cursor.set(i32.const(strays.start)),
        doWhile(
          counted === undefined ? take : when(valueOf(compilation, counted, lane.get), take),
          i32.less(lane.tee(i32.add(lane.get, i32.const(WORD_BYTES))), end),
        ),
        i32.store(fixed(strays.end), cursor.get),
      ];
    });
  }

  /** After each point. */
  giveStrays(words: Int32Array, point: number, sink: Sink): void {
    for (const { metric, strays } of this.all)
      giveStrays(words, strays, (value, count) => sink.addReading(metric!, point, value, count));
  }

  /** After the last character. It leaves the tables empty. */
  giveCounts(counts: Counts, sink?: Sink): void {
    const { words } = counts;
    for (const { metric, levels, table, sliceBytes } of this.all) {
      for (let point = 0; point < this.points; point++) {
        const slice = table + point * sliceBytes;
        if (words[(slice + IN_USE) / WORD_BYTES] === 0) continue;
        const low = words[(slice + LOW) / WORD_BYTES];
        // Levels wrap round, as the subtraction that found them did.
        emptyCounts(counts, slice + COUNTS, levels, (level, count) =>
          sink?.addReading(metric!, point, (low + level) | 0, count),
        );
        words[(slice + IN_USE) / WORD_BYTES] = 0;
      }
    }
  }
}

function lowAround({ low, levels, mayStray }: SeriesWindow, reading: Code): Code {
  return mayStray ? i32.add(reading, i32.const(-(levels >> 1))) : i32.const(low);
}
