// Keeps the vectors of a long loop full, such as those of a fight's rounds. Once they are half empty, the loop's lanes are
// copied side by side into a spare part of each column. After each later round, those who are done are copied back, and
// the last lane fills each gap. The kernels are the same either way, since they go by the loop's work list.
import type { Statement } from '../../model/model.js';
import { cellsRead, cellsWritten } from '../../model/walk.js';
import { END } from '../layout.js';
import { WasmLocal, Locals } from '../wasm/assembly.js';
import {
  call,
  doWhile,
  either,
  fixed,
  i32,
  instruction,
  VECTOR_BYTES,
  when,
  WORD_BYTES,
  type Code,
} from '../wasm/instructions.js';
import { exitsOf } from './analysis/exits.js';
import type { Compilation } from './compilation.js';
import { drain } from './lanes.js';
import type { List, WorkList } from './memory.js';
import type { Region } from './regions.js';

type Loop = Extract<Statement, { op: 'loop' }>;

/** Looking at each lane after a round costs as much as copying this many cells. */
const ROUND_COST = 20;

/** The cells that a lane takes into a loop, and those that it brings back. */
interface Luggage {
  taken: number[];
  returned: number[];
}

function luggageFor({ live, uniformity, dice }: Compilation, loop: Loop): Luggage {
  const { from, to } = live.spanOf(loop);
  const written = new Set([...cellsWritten([loop]), ...dice]);
  const taken = [...new Set([...cellsRead([loop]), ...written])].filter(
    (cell) =>
      !uniformity.isUniformCell(cell) && (live.isLiveBefore(cell, from) || live.isLiveAfter(cell, to)),
  );
  return { taken, returned: taken.filter((cell) => written.has(cell) && live.isLiveAfter(cell, to)) };
}

export function isWorthPacking(compilation: Compilation, loop: Loop): boolean {
  const { pilot, sizes, uniformity } = compilation;
  // A jump that the whole batch takes would pass by the code that copies lanes back.
  if (exitsOf(loop).some((label) => label !== END && !uniformity.divergent.has(label))) return false;
  const { rounds, steps } = pilot.lengthOf(loop);
  const spare = steps - sizes.packing * ROUND_COST * Math.max(1, rounds);
  return spare >= 0 && spare >= sizes.packing * luggageFor(compilation, loop).taken.length;
}

export class Packing {
  /** The lanes that go round next. The loop's kernels list them, as they do the vectors in `work`. */
  readonly going: List;
  /** To run before the first round and after each. It may change `work`. */
  readonly update: Code;
  /** To run after the loop, since a round in which every lane leaves is cut short. */
  readonly finish: Code;
  /** The address that holds the offset past the last packed lane, or 0 while none is packed. */
  private readonly end: number;

  private readonly work: WorkList;

  /** `first` is the offset of the spare lanes. */
  constructor(
    private readonly compilation: Compilation,
    loop: Loop,
    region: Region,
    private readonly first: number,
  ) {
    const work = (this.work = region.work);
    // The regions around it lose the lanes that jump.
    const masks: number[] = [];
    for (let { outer } = region; outer; outer = outer.outer) masks.push(outer.work.mask);
    const { memory, module } = compilation;
    const luggage = luggageFor(compilation, loop);
    const [taken, returned] = [luggage.taken, luggage.returned].map((cells) => [
      ...masks,
      ...cells.map((cell) => memory.cell(cell)),
    ]);
    const homes = memory.column();
    this.going = memory.list();
    this.end = memory.allocate(WORD_BYTES);
    const [copyIn, copyBack] = [taken, returned].map((columns) => this.copier(columns));

    let locals = new Locals();
    let end = locals.add();
    const take = (lane: Code): Code => [
      [lane, end.get, copyIn],
      i32.store([end.get, homes], lane),
      i32.store([end.get, work.mask], i32.const(-1)),
      end.set(i32.add(end.get, i32.const(WORD_BYTES))),
    ];
    const pack = call(
      module.add(locals, [
        end.set(i32.const(first)),
        drain(locals, this.going, take),
        this.relist(locals, end),
      ]),
    );

    locals = new Locals();
    end = locals.add();
    const lane = locals.add();
    const back = (local: WasmLocal): Code => local.tee(i32.add(local.get, i32.const(-WORD_BYTES)));
    const release = when(
      instruction('i32.eqz', i32.load([back(lane), work.mask])),
      [lane.get, i32.load([lane.get, homes]), copyBack],
      when(
        i32.less(lane.get, back(end)),
        [end.get, lane.get, copyIn],
        [homes, work.mask].map((column) => i32.store([lane.get, column], i32.load([end.get, column]))),
      ),
    );
    const hasMore = i32.less(i32.const(first), lane.get);
    const sift = call(
      module.add(locals, [
        lane.set(end.tee(i32.load(fixed(this.end)))),
        when(hasMore, doWhile(release, hasMore)),
        this.relist(locals, end),
      ]),
    );

    const isPacked = i32.load(fixed(this.end));
    const sizeOf = (list: List): Code => i32.add(i32.load(fixed(list.end)), i32.const(-list.start));
    // One vector is as full as it can be.
    const spareVectors = i32.add(sizeOf(work), i32.const(-WORD_BYTES));
    const isSparse = instruction('i32.le_s', sizeOf(this.going), i32.shl(spareVectors, 1));
    this.update = either(isPacked, sift, when(isSparse, pack));
    this.finish = when(isPacked, sift);
  }

  /** To run first of all. */
  get begin(): Code {
    return i32.store(fixed(this.end), i32.const(0));
  }

  /** A call that copies these columns from one lane to another. */
  private copier(columns: number[]): Code {
    const [from, to] = [new WasmLocal(0).get, new WasmLocal(1).get];
    const copies = columns.map((column) => i32.store([to, column], i32.load([from, column])));
    return call(this.compilation.module.add(new Locals(2), copies));
  }

  /** Lists the vectors up to `end`, and clears the rest of the last one's mask. */
  private relist(locals: Locals, end: WasmLocal): Code {
    const { work } = this;
    const [vector, entry] = [locals.add(), locals.add()];
    const hasMore = i32.less(vector.get, end.get);
    const list = [
      i32.store([entry.get, 0], vector.get),
      entry.set(i32.add(entry.get, i32.const(WORD_BYTES))),
      vector.set(i32.add(vector.get, i32.const(VECTOR_BYTES))),
    ];
    return [
      i32.store(fixed(this.end), end.get),
      [0, 1, 2].map((lane) => i32.store([end.get, work.mask + lane * WORD_BYTES], i32.const(0))),
      vector.set(i32.const(this.first)),
      entry.set(i32.const(work.start)),
      when(hasMore, doWhile(list, hasMore)),
      i32.store(fixed(work.end), entry.get),
    ];
  }
}
