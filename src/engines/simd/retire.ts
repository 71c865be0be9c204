// Takes finished characters out of a batch. A lane is known by the address of its first word in its frame.
import { FATE, OVER, TIME } from '../../model/model.js';
import { Routine } from './assembly.js';
import type { Address, Code } from './instructions.js';
import { control, LANES, scalar, VECTOR_BYTES, WORD_BYTES } from './instructions.js';
import { ROW_ADDRESS } from './memory.js';
import type { Program } from './scope.js';

const LAST_OF_FRAME = VECTOR_BYTES - WORD_BYTES;

/** Takes a lane and the last lane in use. Writes the head of its row, moves the last into it, and gives the new last. */
function retireOne({ model, memory }: Program): Routine {
  const routine = new Routine(['scalar', 'scalar'], ['scalar']);
  const [lane, last] = [control.get(0), control.get(1)];
  const row = routine.keepScalar(scalar.load([lane, ROW_ADDRESS]));
  [TIME, FATE, ...model.readings].forEach((cell, place) => {
    routine.emit(scalar.store([row, place * WORD_BYTES], scalar.load([lane, memory.lasting.get(cell)!])));
  });
  routine.when(scalar.less(lane, last), () => {
    const offset = routine.variable(scalar.of(0), 'scalar');
    const within = (start: Code): Address => [scalar.add(start, offset.get), 0];
    routine.loop(() => {
      routine.emit(scalar.store(within(lane), scalar.load(within(last))));
      offset.set(scalar.add(offset.get, scalar.of(VECTOR_BYTES)));
      return scalar.less(offset.get, scalar.of(memory.frameBytes));
    });
  });
  const step = scalar.select(
    scalar.of(-WORD_BYTES),
    scalar.of(LAST_OF_FRAME - memory.frameBytes),
    scalar.and(last, scalar.of(LAST_OF_FRAME)),
  );
  routine.emit(scalar.store([last, ROW_ADDRESS], scalar.of(0)), scalar.add(last, step));
  return routine;
}

/**
 * Takes the end of the list of frames with finished characters, and the last lane in use; gives the new last. It goes
 * backwards, so that the character who fills a gap is never one who has finished. Gives the function's index.
 */
export function writeRetiring(program: Program): number {
  const { memory, routines } = program;
  const one = routines.push(retireOne(program)) - 1;
  const routine = new Routine(['scalar', 'scalar'], ['scalar']);
  const [entry, last] = [0, 1].map((index) => routine.variable(control.get(index), 'scalar'));
  routine.loop(() => {
    entry.set(scalar.add(entry.get, scalar.of(-WORD_BYTES)));
    for (const place of LANES.toReversed()) {
      const lane = routine.keepScalar(scalar.add(scalar.load([entry.get, 0]), scalar.of(place * WORD_BYTES)));
      const finished = scalar.select(
        scalar.load([lane, memory.lasting.get(OVER)!]),
        scalar.of(0),
        scalar.load([lane, ROW_ADDRESS]),
      );
      routine.when(finished, () => last.set(control.call(one, lane, last.get)));
    }
    return scalar.less(scalar.of(memory.finished), entry.get);
  });
  routine.emit(last.get);
  return routines.push(routine) - 1;
}
