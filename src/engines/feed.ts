import type { Key } from './dice.js';
import type { Engine, Fault, Sink } from './engine.js';

/** Gives `take` the rows of any number of characters, a block at a time, unless a rule fails. */
export function inBlocks(
  engine: Pick<Engine, 'blockSize' | 'run'>,
  key: Key,
  first: number,
  count: number,
  take: (rows: Int32Array, count: number) => void,
): Fault | undefined {
  for (let done = 0; done < count; done += engine.blockSize) {
    const size = Math.min(engine.blockSize, count - done);
    const rows = engine.run(key, first + done, size);
    if (!(rows instanceof Int32Array)) return rows;
    take(rows, size);
  }
  return undefined;
}

/** Runs any number of characters into a sink, in the engine's quickest way. */
export function feed(engine: Engine, sink: Sink, key: Key, first: number, count: number): Fault | undefined {
  if (engine.feed) return engine.feed(sink, key, first, count);
  return inBlocks(engine, key, first, count, (rows, size) => sink.add(rows, size));
}
