import type { Model } from '../../../model/model.js';
import { codeOf, eachExpression, eachStatement, type Node } from '../../../model/walk.js';

/** For each cell of a row that is indexed, the first cell of the rows that overlap it. In ascending order. */
export function rowsOf(model: Model): Map<number, number> {
  const lengths = new Map<number, number>();
  const note = (node: Node): void => {
    if (node.op === 'item' || node.op === 'store')
      lengths.set(node.cell, Math.max(node.length, lengths.get(node.cell) ?? 0));
  };
  eachStatement(codeOf(model), note);
  eachExpression(codeOf(model), note);
  const rows = new Map<number, number>();
  let [first, end] = [0, 0];
  for (const [cell, length] of [...lengths].sort(([a], [b]) => a - b)) {
    if (cell >= end) first = end = cell;
    for (; end < cell + length; end++) rows.set(end, first);
  }
  return rows;
}
