// The readings that a table has room to count. Each is a level, from 0 up. One outside its window is a stray.
import type { Model } from '../../model/model.js';
import { WasmLocal, Locals, type ModuleBuilder } from '../wasm/assembly.js';
import {
  access,
  i32,
  instruction,
  LANES,
  OPCODES,
  VECTOR_BYTES,
  when,
  WORD_BYTES,
} from '../wasm/instructions.js';
import type { List } from './memory.js';

const MOST_COUNTS = 1 << 20;
const MOST_LEVELS = 4096;

export interface SeriesSource {
  /** Absent for the series of phases. */
  metric?: number;
  cell: number;
  /** A flag: whether the character counts. */
  counted?: number;
}

export interface SeriesWindow extends SeriesSource {
  /** The reading at level 0. */
  low: number;
  levels: number;
  mayStray: boolean;
}

export function metricSources({ metrics, readings }: Model): (SeriesSource & { metric: number })[] {
  return metrics.map(({ value, counted }, metric) => ({
    metric,
    cell: readings[value],
    counted: counted === undefined ? undefined : readings[counted],
  }));
}

/** For a table with a count for each level at each point. The narrowest come first, and leave their room to the rest. */
export function windowsFor<Given extends SeriesSource>(
  { cells, points }: Model,
  sources: Given[],
): (Given & SeriesWindow)[] {
  const widthOf = ({ cell }: SeriesSource): number => cells[cell].range[1] - cells[cell].range[0] + 1;
  let room = MOST_COUNTS / points.length;
  return sources
    .toSorted((a, b) => widthOf(a) - widthOf(b))
    .map((source, index) => {
      const share = Math.max(2, Math.floor(room / (sources.length - index)));
      const levels = Math.min(widthOf(source), MOST_LEVELS, share);
      const [lowest, highest] = cells[source.cell].range;
      room -= levels;
      const low = Math.max(lowest, Math.min(-(levels >> 2), highest - levels + 1));
      return { ...source, low, levels, mayStray: levels < widthOf(source) };
    });
}

/**
 * Exports `levelsUsed(address, levels)`, which gives the level past the last whose count is not 0, or a little more.
 * Most of a wide window is never reached, so it looks at several vectors at once.
 */
export function addLevelsUsed(module: ModuleBuilder): void {
  const [address, levels] = [new WasmLocal(0), new WasmLocal(1)];
  const step = i32.const(LANES.length * LANES.length);
  const last = i32.add(address.get, i32.shl(instruction('i32.sub', levels.get, step), Math.log2(WORD_BYTES)));
  const any = LANES.map((index) => access('v128.load', [last, index * VECTOR_BYTES])).reduce((a, b) =>
    instruction('v128.or', a, b),
  );
  const isUnused = when(
    instruction('i32.eqz', instruction('v128.any_true', any)),
    levels.set(instruction('i32.sub', levels.get, step)),
    [OPCODES.br, 2],
  );
  const body = [OPCODES.loop, when(i32.less(step, levels.get), isUnused), OPCODES.end, levels.get];
  module.add(new Locals(2, 1), body, 'levelsUsed');
}

/** What is read from a module's tables of counts. */
export interface Counts {
  words: Int32Array;
  levelsUsed(address: number, levels: number): number;
}

/** Takes the counts that are not 0 out of a table. The highest comes first, so that a sink's bins widen once. */
export function emptyCounts(
  { words, levelsUsed }: Counts,
  address: number,
  levels: number,
  give: (level: number, count: number) => void,
): void {
  const first = address / WORD_BYTES;
  for (let level = levelsUsed(address, levels) - 1; level >= 0; level--) {
    if (words[first + level] === 0) continue;
    give(level, words[first + level]);
    words[first + level] = 0;
  }
}

/** Gives the readings of a list, with equal neighbours as one. */
export function giveStrays(
  words: Int32Array,
  list: List,
  give: (value: number, count: number) => void,
): void {
  const end = words[list.end >> 2] >> 2;
  for (let at = list.start >> 2; at < end;) {
    const from = at++;
    while (at < end && words[at] === words[from]) at++;
    give(words[from], at - from);
  }
}
