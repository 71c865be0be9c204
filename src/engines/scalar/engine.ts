// The `scalar` engine: WebAssembly that runs one character at a time. It is the quickest to build.
import { inputCells } from '../../model/inputs.js';
import { FATE, OVER, TIME, type Model } from '../../model/model.js';
import type { Key } from '../dice.js';
import {
  blockSizeFor,
  pointOffset,
  ROW_FATE,
  ROW_READINGS,
  ROW_TICK,
  rowLength,
  type Engine,
  type Fault,
} from '../engine.js';
import { END, layOut, type FunctionSizes } from '../layout.js';
import type { TallySheet } from '../tally-sheet.js';
import { WasmLocal, Locals, ModuleBuilder } from '../wasm/assembly.js';
import { call, i32, instruction, OPCODES, when, WORD_BYTES, type Code } from '../wasm/instructions.js';
import { Draws } from './draws.js';
import { FunctionWriter, type SharedModule } from './function.js';
import { Homes } from './homes.js';
import { TallyLog } from './tallies.js';

/** V8 compiles a function when it is first called, and optimises only those that run often. */
const SIZES: FunctionSizes = { whole: 6000, piece: 5000, branch: 2000 };

interface Exports {
  memory: WebAssembly.Memory;
  /** Runs one character, and fills the row at an address. */
  run(character: number, row: number): void;
}

function runOf(model: Model, shared: SharedModule, key: number): [Locals, Code] {
  const { layout, draws } = shared;
  const locals = new Locals(2);
  const [character, row] = [new WasmLocal(0).get, new WasmLocal(1).get];
  const main = new FunctionWriter(shared, locals);
  const [point, cursor] = [locals.add(), locals.add()];
  const copy = (cells: number[], to: Code, first: number): Code =>
    cells.map((cell, index) => i32.store([to, (first + index) * WORD_BYTES], main.get(cell)));
  const advance = (local: WasmLocal, words: number): Code =>
    local.set(i32.add(local.get, i32.const(words * WORD_BYTES)));
  const isPoint = instruction(
    'i32.eq',
    main.get(TIME),
    i32.load([point.get, shared.table([...model.points, -1])]),
  );
  const body = [
    draws.seed(locals, key, character),
    [TIME, FATE, OVER].map((cell) => main.set(cell, i32.const(0))),
    main.block(END, layout.start),
    cursor.set(row),
    OPCODES.loop,
    main.block(END, layout.reading),
    when(
      isPoint,
      copy(model.readings.slice(0, model.charted), cursor.get, pointOffset(model, 0)),
      advance(point, 1),
      advance(cursor, model.charted),
    ),
    when(instruction('i32.eqz', main.get(OVER)), main.block(END, layout.tick), OPCODES.br, 1),
    OPCODES.end,
    copy([TIME], row, ROW_TICK),
    copy([FATE], row, ROW_FATE),
    copy(model.readings, row, ROW_READINGS),
  ];
  return [locals, body];
}

export class ScalarEngine implements Engine {
  readonly blockSize: number;
  readonly sheet?: TallySheet;
  private readonly exports: Exports;
  private readonly words: Int32Array;
  /** Indexes in `words`. */
  private readonly at: { key: number; site: number; rows: number };

  constructor(
    private readonly model: Model,
    sizes = SIZES,
  ) {
    this.blockSize = blockSizeFor(model);
    let size = model.cells.length;
    const allocate = (words: number): number => (size += words) - words;
    this.at = { key: allocate(4), site: allocate(1), rows: allocate(this.blockSize * rowLength(model)) };
    const tables = new Map<number[], number>();
    const table = (values: number[]): number => {
      if (!tables.has(values)) tables.set(values, allocate(values.length));
      return tables.get(values)! * WORD_BYTES;
    };
    const module = new ModuleBuilder();
    const { tallySites } = model;
    const log = tallySites === undefined ? undefined : new TallyLog(module, allocate, tallySites);
    this.sheet = log?.sheet;
    const draws = new Draws(module, allocate(4) * WORD_BYTES);
    const homes = new Homes(model.cells.length);
    // Each is defined after those that it calls.
    const functions: { locals: Locals; body: Code; run: Code[] }[] = [];
    const define = (locals: Locals, body: Code): Code =>
      functions[functions.push({ locals, body, run: [] }) - 1].run;
    const shared = {
      cells: model.cells,
      layout: layOut(model, sizes),
      homes,
      define,
      draws,
      log,
      site: this.at.site * WORD_BYTES,
      table,
    };
    const main = runOf(model, shared, this.at.key * WORD_BYTES);
    homes.settle();
    for (const { locals, body, run } of functions) run.push(call(module.add(locals, body)));
    module.add(...main, 'run');
    this.exports = module.instantiate<Exports>(size * WORD_BYTES);
    this.words = new Int32Array(this.exports.memory.buffer);
    if (log) log.words = this.words;
    for (const [values, first] of tables) this.words.set(values, first);
    this.setInputs(model.inputs ?? []);
  }

  setInputs(values: number[]): void {
    inputCells(this.model).forEach((cell, index) => (this.words[cell] = values[index]));
  }

  run(key: Key, first: number, count: number): Int32Array | Fault {
    const { words, at, exports } = this;
    const length = rowLength(this.model);
    words.set(key, at.key);
    words[at.site] = -1;
    let done = 0;
    try {
      for (; done < count; done++) exports.run(first + done, (at.rows + done * length) * WORD_BYTES);
    } catch (error) {
      if (words[at.site] < 0) throw error;
      return { character: first + done, site: words[at.site] };
    }
    return words.subarray(at.rows, at.rows + count * length);
  }
}
