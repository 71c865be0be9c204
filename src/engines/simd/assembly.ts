// Functions under construction, and the binary module that holds them.
import type { Code, Type } from './instructions.js';
import { any, control, TYPES, unsigned, VECTOR_PREFIX } from './instructions.js';

/** A mispredicted branch costs about as much as this many vector operations, so shorter code is just run. */
const WORTH_SKIPPING = 20;

/** Appends the code's bytes, and gives the number of its vector operations. */
function flatten(code: Code[], bytes: number[]): number {
  let operations = 0;
  for (let i = 0; i < code.length; i++) {
    const part = code[i];
    if (typeof part !== 'number') operations += flatten(part, bytes);
    else if (part >= 0) bytes.push(part);
    else operations += 1 + flatten([VECTOR_PREFIX, unsigned(-part)], bytes);
  }
  return operations;
}

function bytesOf(...code: Code[]): number[] {
  const bytes: number[] = [];
  flatten(code, bytes);
  return bytes;
}

function list(items: Code[]): Code {
  return [unsigned(items.length), items];
}

function named(name: string): Code {
  return list([...new TextEncoder().encode(name)]);
}

/** Runs of finished bytes. They are joined once, at the very end. */
type Runs = number[][];

function lengthOf(runs: Runs): number {
  return runs.reduce((sum, run) => sum + run.length, 0);
}

function sized(runs: Runs): Runs {
  return [unsigned(lengthOf(runs)), ...runs];
}

export interface Variable {
  get: Code;
  set(value: Code): void;
}

export class Routine {
  private readonly bytes: number[] = [];
  private readonly locals: Type[] = [];
  /** Vector operations so far, less those that can be skipped. */
  private cost = 0;

  constructor(
    readonly parameters: Type[],
    readonly results: Type[],
    /** To export it. */
    readonly name?: string,
  ) {}

  emit(...code: Code[]): void {
    this.cost += flatten(code, this.bytes);
  }

  /** Has the code being written skipped, however short, when no lane needs it. */
  markCostly(): void {
    this.cost += WORTH_SKIPPING + 1;
  }

  variable(initial?: Code, type: Type = 'vector'): Variable {
    const local = this.parameters.length + this.locals.push(type) - 1;
    const set = (value: Code): void => this.emit(control.set(local, value));
    if (initial !== undefined) set(initial);
    return { get: control.get(local), set };
  }

  /** Evaluates a vector now, and gives code that fetches it. */
  keep(vector: Code): Code {
    return this.variable(vector).get;
  }

  keepScalar(value: Code): Code {
    return this.variable(value, 'scalar').get;
  }

  when(condition: Code, write: () => void): void {
    const { cost } = this;
    this.emit(control.if(condition));
    write();
    this.emit(control.end);
    this.cost = cost + 1;
  }

  /** For code that does no harm when `mask` is empty. `mask` is evaluated before the code. */
  skipIfEmpty(mask: Code, write: () => void): void {
    const { cost } = this;
    const start = this.bytes.length;
    write();
    if (this.cost - cost <= WORTH_SKIPPING) return;
    this.bytes.splice(start, 0, ...bytesOf(control.if(any(mask))));
    this.emit(control.end);
    this.cost = cost + 1;
  }

  /** `write` gives the condition for another round. */
  loop(write: () => Code): void {
    this.emit(control.loop);
    this.emit(control.againIf(write()), control.end);
    this.markCostly();
  }

  /** The engine replays the block in JavaScript, to learn whose rule failed and where. */
  failIfAny(mask: Code): void {
    this.emit(control.if(any(mask)), control.trap, control.end);
  }

  encode(): Runs {
    return sized([bytesOf(list(this.locals.map((type) => [1, TYPES[type]]))), this.bytes, [control.end]]);
  }
}

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { types: 1, functions: 3, memories: 5, exports: 7, code: 10 };
const EXPORTS = { function: 0, memory: 2 };
const FUNCTION_TYPE = 0x60;
const BOUNDED = 1;
const PAGE_BYTES = 65_536;

/** The module exports its named routines and its `memory`. */
export function assemble(routines: Routine[], memoryBytes: number): Uint8Array<ArrayBuffer> {
  const pages = unsigned(Math.ceil(memoryBytes / PAGE_BYTES));
  const types = (names: Type[]): Code => list(names.map((name) => TYPES[name]));
  const section = (id: number, items: Code[]): Runs => [[id], ...sized([bytesOf(list(items))])];
  const exported = routines.flatMap(({ name }, index): Code[] =>
    name ? [[named(name), EXPORTS.function, unsigned(index)]] : [],
  );
  const runs = [
    [HEADER],
    section(
      SECTIONS.types,
      routines.map(({ parameters, results }) => [FUNCTION_TYPE, types(parameters), types(results)]),
    ),
    section(
      SECTIONS.functions,
      routines.map((_, index) => unsigned(index)),
    ),
    section(SECTIONS.memories, [[BOUNDED, pages, pages]]),
    section(SECTIONS.exports, [...exported, [named('memory'), EXPORTS.memory, 0]]),
    [[SECTIONS.code]],
    sized([unsigned(routines.length), ...routines.flatMap((routine) => routine.encode())]),
  ].flat();
  const module = new Uint8Array(lengthOf(runs));
  let filled = 0;
  for (const run of runs) {
    module.set(run, filled);
    filled += run.length;
  }
  return module;
}
