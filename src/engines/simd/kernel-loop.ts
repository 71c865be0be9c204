// A kernel's function: the loop over its work list, and the lists that it makes.
import { Locals, type WasmLocal } from '../wasm/assembly.js';
import {
  access,
  doWhile,
  fixed,
  i32,
  instruction,
  LANES,
  VECTOR_BYTES,
  WORD_BYTES,
  type Code,
  type Opcode,
} from '../wasm/instructions.js';
import { ValueGraph, type VectorValue } from './graph.js';
import type { List } from './memory.js';
import type { Region } from './regions.js';

export class KernelLoop {
  readonly locals = new Locals();
  /** The offset of the vector in hand, or for gathered lanes, the address of their entries. */
  private readonly vector = this.locals.add();
  readonly graph = new ValueGraph(this.locals, this.vector.get);
  private readonly before: Code[] = [];
  private readonly after: Code[] = [];

  constructor(private readonly host: Region) {}

  /** Lists the vector in hand, if the flag is set. The list may be the kernel's own. */
  listVector(list: List, flag: VectorValue): void {
    this.append(list, 'i32.store', this.graph.vector, flag);
  }

  /** Lists the first so many of these lanes. The list ends with spare ones, to fill its last vector. */
  listLanes(list: List, lanes: VectorValue, count: VectorValue, spareLane: number): void {
    const end = this.append(list, 'v128.store', lanes, count);
    this.after.push(access('v128.store', [end, 0], instruction('i32x4.splat', i32.const(spareLane))));
  }

  body(): Code {
    const { once, each } = this.graph.write();
    return [once, this.before, each.length > 0 ? this.forEachVector(each) : [], this.after];
  }

  private forEachVector(body: Code): Code {
    const { vector, host } = this;
    const { start, end } = host.work;
    const [entry, last] = [this.locals.add(), this.locals.add()];
    const goesOn = (cursor: WasmLocal, step: number): Code =>
      i32.less(cursor.tee(i32.add(cursor.get, i32.const(step))), last.get);
    // The whole batch has every vector, in order.
    if (!host.outer)
      return [
        last.set(i32.shl(i32.add(i32.load(fixed(end)), i32.const(-start)), Math.log2(LANES.length))),
        doWhile(body, goesOn(vector, VECTOR_BYTES)),
      ];
    const loop = host.isGathered
      ? [vector.set(i32.const(start)), doWhile(body, goesOn(vector, VECTOR_BYTES))]
      : [
          entry.set(i32.const(start)),
          doWhile([vector.set(i32.load([entry.get, 0])), body], goesOn(entry, WORD_BYTES)),
        ];
    return [last.set(i32.load(fixed(end))), loop];
  }

  /** Stores past the end of the list whatever the count is, and keeps that many entries. Gives the list's end. */
  private append({ start, end }: List, store: Opcode, entries: VectorValue, count: VectorValue): Code {
    const cursor = this.locals.add();
    this.before.push(cursor.set(i32.const(start)));
    const write = (given: Code, kept: Code): Code => [
      access(store, [cursor.get, 0], given),
      cursor.set(i32.add(cursor.get, i32.shl(kept, Math.log2(WORD_BYTES)))),
    ];
    this.graph.effect([entries, count, this.graph.vector], write, [start]);
    this.after.push(i32.store(fixed(end), cursor.get));
    return cursor.get;
  }
}
