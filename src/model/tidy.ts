// Small passes that make a model easier for engines, and change nothing that it does.
import { FATE, OVER, TIME, type Expression, type Model, type Statement } from './model.js';
import { eachCellOf, eachExpression, eachStatement, jumpsAway } from './walk.js';

const DEEPEST_NEST = 40;

function nest(statements: Statement[], depth: number): Statement[] {
  const out: Statement[] = [];
  for (const [place, statement] of statements.entries()) {
    if (statement.op === 'repeat' || statement.op === 'block') {
      out.push({ ...statement, body: nest(statement.body, depth + 1) });
    } else if (statement.op === 'if') {
      const sides = [statement.yes, statement.no];
      const leaving = sides.findIndex(
        (side) => jumpsAway(side) && !['end', 'fault'].includes(side[side.length - 1].op),
      );
      const takesRest = leaving >= 0 && depth < DEEPEST_NEST;
      if (takesRest) sides[1 - leaving] = [...sides[1 - leaving], ...statements.slice(place + 1)];
      out.push({ ...statement, yes: nest(sides[0], depth + 1), no: nest(sides[1], depth + 1) });
      if (takesRest) break;
    } else out.push(statement);
  }
  return out;
}

/** Moves what follows an early `return` into the `else`, after which `prune` can drop the jump. */
export function nestEarlyReturns(model: Model): Model {
  return {
    ...model,
    start: nest(model.start, 0),
    tick: nest(model.tick, 0),
    reading: nest(model.reading, 0),
  };
}

/** Drops the cells that nothing uses, and numbers the rest afresh. */
export function compact(model: Model): Model {
  const code = [...model.start, ...model.tick, ...model.reading];
  const used = new Set([TIME, FATE, OVER, ...model.readings]);
  const use = (node: Statement | Expression): void => {
    if (node.op !== 'forget') eachCellOf(node, (cell) => used.add(cell));
  };
  eachStatement(code, use);
  eachExpression(code, use);
  const places = [0];
  for (const cell of model.cells.keys()) places.push(places[cell] + Number(used.has(cell)));

  const renumber = <T extends Statement | Expression>(node: T): T => {
    const copy: Record<string, unknown> = { ...node };
    for (const [key, part] of Object.entries(copy)) {
      if (key === 'cell') copy.cell = places[part as number];
      else if (Array.isArray(part) && key !== 'ranges') copy[key] = part.map(renumber);
      else if (typeof part === 'object' && part && 'op' in part) copy[key] = renumber(part as Expression);
    }
    if (node.op === 'forget') copy.length = places[node.cell + node.length] - places[node.cell];
    return copy as T;
  };
  const [start, tick, reading] = [model.start, model.tick, model.reading].map((section) =>
    section.map(renumber),
  );
  const cells = model.cells.filter((_, cell) => used.has(cell));
  return { ...model, cells, start, tick, reading, readings: model.readings.map((cell) => places[cell]) };
}
