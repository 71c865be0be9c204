// Which cells must be in memory: inputs, those that are indexed, and those that pass between functions.
import { inputCells } from '../../model/inputs.js';
import { liveOnEntry } from '../../model/liveness.js';
import { FATE, OVER, TIME, type Expression, type Model, type Statement } from '../../model/model.js';
import { bodiesOf, eachCellOf, operandsOf, type Node } from '../../model/walk.js';
import type { BlockStatement, Layout } from '../layout.js';

/** A cell may be a variable of the only function that uses it. Only those of the main function last between calls. */
export function cellsInMemory(model: Model, { start, tick, reading, outlined }: Layout): Set<number> {
  const parts = [start, tick, reading];
  const MAIN = 1;
  const inMemory = new Set(inputCells(model));
  /** For each cell, the first function that used it, or 0. */
  const users = new Int32Array(model.cells.length);
  const lasting = [TIME, FATE, OVER, ...model.readings, ...parts.flatMap((part) => [...liveOnEntry(part)])];
  for (const cell of lasting) users[cell] = MAIN;
  let functions = MAIN;

  function visit(node: Node, outer: number): void {
    const within = outlined.has(node as BlockStatement | Expression) ? ++functions : outer;
    eachCellOf(node, (cell) => {
      if ('length' in node || (users[cell] ||= within) !== within) inMemory.add(cell);
    });
    for (const operand of operandsOf(node)) if (operand.op !== 'number') visit(operand, within);
    for (const body of bodiesOf(node as Statement)) for (const inner of body) visit(inner, within);
  }

  for (const statement of parts.flat()) visit(statement, MAIN);
  return inMemory;
}
