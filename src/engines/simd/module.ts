// The functions that a model's module exports. Each works on a whole batch.
import { inputCells } from '../../model/inputs.js';
import { OVER, type Model, type Statement } from '../../model/model.js';
import { blockSizeFor, pointOffset, rowLength } from '../engine.js';
import { WasmLocal, Locals } from '../wasm/assembly.js';
import { Censuses } from './censuses.js';
import { analyse, type Compilation, type KernelSizes } from './compilation.js';
import { ControlWriter } from './control.js';
import { Generators } from './draws.js';
import { Finals } from './finals.js';
import type { VectorValue } from './graph.js';
import {
  call,
  doWhile,
  either,
  fixed,
  i32,
  instruction,
  LANES,
  when,
  WORD_BYTES,
  type Code,
} from '../wasm/instructions.js';
import type { Kernel } from './kernel.js';
import type { List, Memory } from './memory.js';
import type { Predicate } from './predicate.js';
import { copyCells, outcomeCells, retire } from './retiring.js';
import { sourcesOf, SeriesCounters } from './series.js';
import { addLevelsUsed, windowsFor, type Counts, type SeriesSource } from './windows.js';

export interface Exports {
  memory: WebAssembly.Memory;
  start(): void;
  tick(): void;
  levelsUsed: Counts['levelsUsed'];
  /**
   * Takes the readings, and writes the rows of those who have finished. Unless `offset` is 0, everyone's charted
   * readings go in their rows too, that many bytes along.
   */
  record(firstRow: number, offset: number): void;
  /**
   * Takes the readings and counts them. `point` is the first at or after this tick, and `reached` is how many lie at or
   * before it. Those who finish and cannot be counted add their outcomes to the rows.
   */
  count(point: number, reached: number): void;
}

/** It keeps nothing of the compilation, which takes many times the memory of the model. */
export interface Instance {
  exports: Exports;
  batch: Pick<Memory, 'batchSize' | 'present' | 'running'>;
  /** For each input: its first word, how many words hold it, and whether they hold it as a mask. */
  inputs: { first: number; words: number; isMask: boolean }[];
  series: SeriesCounters;
  censuses: Censuses;
  finals: Finals;
  /** Addresses: of the rows; of the first character's number and then the key; of the offset past the last lane in use. */
  rows: number;
  seed: number;
  inUse: number;
  /** The address that holds where the outcomes in `rows` end. */
  rowsEnd: number;
  /** They must be empty when a batch begins. */
  lists: List[];
}

/** So many series are looked at together, to find the few vectors in which any has changed. */
const WATCHED_TOGETHER = 6;

class ModuleWriter {
  readonly series: SeriesCounters;
  readonly censuses: Censuses;
  readonly finals: Finals;
  readonly finished: List;
  readonly seed: number;
  readonly inUse: number;
  readonly rowsEnd: number;

  constructor(private readonly compilation: Compilation) {
    const { model, memory, pilot, sizes } = compilation;
    this.finished = memory.list();
    this.seed = memory.allocate(5 * WORD_BYTES);
    this.inUse = memory.allocate(WORD_BYTES);
    this.rowsEnd = memory.allocate(WORD_BYTES);
    const windows = windowsFor(model, sourcesOf(model));
    const isRestless = ({ metric, cell }: SeriesSource): boolean =>
      metric !== undefined && pilot.changesOf(cell) > sizes.restless;
    this.series = new SeriesCounters(
      compilation,
      windows.filter((window) => !isRestless(window)),
    );
    this.censuses = new Censuses(compilation, windows.filter(isRestless));
    this.finals = new Finals(compilation);
  }

  part(name: string, statements: Statement[], first?: (kernel: Kernel, lanes: Predicate) => void): void {
    const control = new ControlWriter(this.compilation, this.compilation.memory.running);
    if (first) control.add({ op: 'write', write: first });
    control.list(statements, false);
    this.compilation.module.add(new Locals(), control.finish(), name);
  }

  begin(kernel: Kernel, lanes: Predicate): void {
    const { v, cells } = kernel;
    const { memory, dice } = this.compilation;
    const [first, ...key] = [0, 1, 2, 3, 4].map((word) =>
      v.graph.load('v128.load32_splat', [v.graph.scalar(0)], this.seed + word * WORD_BYTES),
    );
    const places = v.add(v.shift('i32x4.shr_u', v.op('i32x4.splat', v.graph.vector), 2), v.literal(LANES));
    kernel.store(memory.places, places);
    const { words } = Generators.seeded(v, key, v.add(first, places));
    dice.forEach((cell, index) => cells.write(cell, words[index], lanes));
    this.series.begin(kernel);
  }

  /** Gives a function of one point, in whose slice it counts the readings that have changed. */
  reading(): number {
    const locals = new Locals(1);
    const slice = locals.add();
    const counting = [
      slice.set(this.series.sliceAt(new WasmLocal(0).get)),
      this.series.countChanges(this.compilation, locals, slice.get),
    ];
    return this.compilation.module.add(locals, [this.listing(), counting]);
  }

  record(reading: number): void {
    const { compilation } = this;
    const { model, memory, module } = compilation;
    const locals = new Locals(2);
    const [firstRow, offset] = [new WasmLocal(0).get, new WasmLocal(1).get];
    const rowBytes = i32.const(rowLength(model) * WORD_BYTES);
    const rowOf = (lane: Code): Code =>
      i32.add(firstRow, instruction('i32.mul', i32.load([lane, memory.places]), rowBytes));
    const [each, charted] = [locals.add(), model.readings.slice(0, model.charted)];
    const chart = doWhile(
      copyCells(compilation, locals, charted, each.get, i32.add(rowOf(each.get), offset)),
      i32.less(each.tee(i32.add(each.get, i32.const(WORD_BYTES))), i32.load(fixed(this.inUse))),
    );
    const write = (lane: Code): Code =>
      copyCells(compilation, locals, outcomeCells(compilation), lane, rowOf(lane));
    const body = [
      i32.const(model.points.length),
      call(reading),
      when(offset, chart),
      retire(compilation, locals, this, write),
    ];
    module.add(locals, body, 'record');
  }

  count(reading: number): void {
    const { compilation, series, finals } = this;
    const locals = new Locals(2);
    const [point, reached] = [new WasmLocal(0).get, new WasmLocal(1).get];
    const [cells, end, slice] = [outcomeCells(compilation), i32.load(fixed(this.rowsEnd)), locals.add()];
    const take = (lane: Code): Code => [
      either(finals.holds(compilation, lane), finals.count(compilation, locals, lane, point, reached), [
        copyCells(compilation, locals, cells, lane, end),
        i32.store(fixed(this.rowsEnd), i32.add(end, i32.const(cells.length * WORD_BYTES))),
      ]),
      when(
        i32.less(reached, i32.const(compilation.model.points.length)),
        series.remove(locals, slice.get, lane),
      ),
    ];
    const body = [
      point,
      call(reading),
      when(
        i32.less(point, reached),
        this.censuses.count(compilation, locals, point, i32.load(fixed(this.inUse))),
      ),
      slice.set(series.sliceAt(reached)),
      retire(compilation, locals, this, take),
    ];
    compilation.module.add(locals, body, 'count');
  }

  /** The model's reading, and then the lists of those who have finished and of those whose readings have changed. */
  private listing(): Code {
    const { series } = this;
    const { model, memory } = this.compilation;
    const control = new ControlWriter(this.compilation, memory.present);
    control.list(model.reading, true);
    const isOver = (kernel: Kernel, lanes: Predicate): VectorValue =>
      kernel.v.nonZero(kernel.cells.read(OVER, lanes));
    for (let first = 0; first === 0 || first < series.all.length; first += WATCHED_TOGETHER) {
      const watched = series.all.slice(first, first + WATCHED_TOGETHER);
      const region = control.regionFor(control.crowd, undefined, 'loop');
      control.add({
        op: 'write',
        write(kernel, lanes) {
          const { v } = kernel;
          const changes = watched.map((each) => series.hasChanged(each, kernel, lanes));
          const any = changes.reduce((a, b) => v.or(a, b), first === 0 ? isOver(kernel, lanes) : v.none);
          kernel.enlist(region, v.and(lanes.mask, any));
        },
      });
      control.open(region, true);
      control.add({
        op: 'write',
        write: (kernel, lanes) => {
          if (first === 0) kernel.collect(this.finished, kernel.v.and(lanes.mask, isOver(kernel, lanes)));
          for (const each of watched) series.listChanges(each, kernel, lanes);
        },
      });
      control.close();
    }
    return control.finish();
  }
}

export function instantiate(model: Model, sizes: KernelSizes): Instance {
  const compilation = analyse(model, sizes, sourcesOf(model).length);
  const { memory, module } = compilation;
  const writer = new ModuleWriter(compilation);
  writer.part('start', compilation.model.start, (kernel, lanes) => writer.begin(kernel, lanes));
  writer.part('tick', compilation.model.tick);
  const reading = writer.reading();
  writer.record(reading);
  writer.count(reading);
  addLevelsUsed(module);
  const inputs = inputCells(model).map((cell) => ({
    first: memory.cell(cell) / WORD_BYTES,
    words: memory.isColumn(cell) ? memory.batchSize : LANES.length,
    isMask: memory.holdsMask(cell),
  }));
  // Room for a block of whole rows, or for a batch of rows without their points.
  const rowWords = Math.max(blockSizeFor(model) * rowLength(model), memory.batchSize * pointOffset(model, 0));
  const rows = memory.allocate(rowWords * WORD_BYTES);
  const exports = module.instantiate<Exports>(memory.size);
  memory.writeConstants(new Int32Array(exports.memory.buffer));
  const { series, censuses, finals, seed, inUse, rowsEnd, finished } = writer;
  const lists = [finished, ...series.all.map(({ changed }) => changed)];
  const { batchSize, present, running } = memory;
  return {
    exports,
    batch: { batchSize, present, running },
    inputs,
    series,
    censuses,
    finals,
    rows,
    seed,
    inUse,
    rowsEnd,
    lists,
  };
}
