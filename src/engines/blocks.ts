import type { Model } from '../model/model.js';
import { rowLength } from './engine.js';

/** Few enough that V8 soon swaps in optimised code, which it does between calls. */
const MOST_CHARACTERS = 1024;
const FEWEST_CHARACTERS = 64;
/** Rows are read once more by the tally, so they should still be in the processor's cache. */
const ROW_VALUES = 1 << 17;

export function blockSizeFor(model: Model): number {
  const fitting = 2 ** Math.floor(Math.log2(ROW_VALUES / rowLength(model)));
  return Math.max(FEWEST_CHARACTERS, Math.min(MOST_CHARACTERS, fitting));
}
