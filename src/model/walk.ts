// Walking and rewriting a model. Only this file lists where each kind of node keeps its parts.
import type { Expression, Model, Statement } from './model.js';

export type Node = Expression | Statement;

/** All the statements of a model, in one list. */
export function codeOf({ start, tick, reading }: Model): Statement[] {
  return [...start, ...tick, ...reading];
}

export function mapCode(model: Model, change: (code: Statement[]) => Statement[]): Model {
  return { ...model, start: change(model.start), tick: change(model.tick), reading: change(model.reading) };
}

/** The expressions that the node itself evaluates, in order. */
export function operandsOf(node: Node): Expression[] {
  switch (node.op) {
    case 'item':
    case 'lookup':
      return [node.index];
    case 'not':
    case 'set':
      return [node.value];
    case 'choose':
      return [node.condition, node.yes, node.no];
    case 'store':
      return [node.index, node.value];
    case 'roll':
      return [node.sides, ...(node.decision?.seen ?? [])];
    case 'chance':
      return [node.hits, node.outOf];
    case 'if':
      return [node.condition];
    case 'repeat':
      return [node.count];
    case 'loop':
      return node.while ? [node.while] : [];
    case 'note':
      return node.values;
    default:
      return 'left' in node ? [node.left, node.right] : [];
  }
}

/** A copy of the node, with each of its operands changed, in order. */
export function mapOperands(node: Node, change: (operand: Expression) => Expression): Node {
  switch (node.op) {
    case 'number':
      return node.param === undefined ? { op: 'number', value: node.value } : { ...node };
    case 'cell':
      return { op: 'cell', cell: node.cell };
    case 'item':
    case 'lookup':
      return { ...node, index: change(node.index) };
    case 'not':
      return { op: 'not', value: change(node.value) };
    case 'set':
      return { op: 'set', cell: node.cell, value: change(node.value) };
    case 'choose':
      return { op: 'choose', condition: change(node.condition), yes: change(node.yes), no: change(node.no) };
    case 'store':
      return { ...node, index: change(node.index), value: change(node.value) };
    case 'roll':
      return {
        ...node,
        sides: change(node.sides),
        ...(node.decision && { decision: { ...node.decision, seen: node.decision.seen.map(change) } }),
      };
    case 'chance':
      return { ...node, hits: change(node.hits), outOf: change(node.outOf) };
    case 'if':
      return { op: 'if', condition: change(node.condition), yes: node.yes, no: node.no };
    case 'repeat':
      return { ...node, count: change(node.count) };
    case 'loop':
      return { ...node, while: node.while && change(node.while) };
    case 'note':
      return { ...node, values: node.values.map(change) };
    default:
      if (!('left' in node)) return { ...node };
      // Most operations have no more than this, and a literal is far quicker to make than a copy.
      if (!('fault' in node || 'ranges' in node))
        return { op: node.op, left: change(node.left), right: change(node.right) };
      return { ...node, left: change(node.left), right: change(node.right) };
  }
}

export function bodiesOf(statement: Statement): Statement[][] {
  if (statement.op === 'if') return [statement.yes, statement.no];
  if (statement.op === 'loop') return [statement.body, statement.overrun];
  return statement.op === 'repeat' || statement.op === 'block' ? [statement.body] : [];
}

export function mapBodies(statement: Statement, change: (body: Statement[]) => Statement[]): Statement {
  if (statement.op === 'if')
    return { op: 'if', condition: statement.condition, yes: change(statement.yes), no: change(statement.no) };
  if (statement.op === 'loop')
    return { ...statement, body: change(statement.body), overrun: change(statement.overrun) };
  return 'body' in statement ? { ...statement, body: change(statement.body) } : statement;
}

/** Each is given a fresh copy of a node whose parts are rewritten already. */
export interface Rewriter {
  expression?(expression: Expression): Expression;
  statement?(statement: Statement): Statement | Statement[];
}

/** Rewrites from the inside out. The result shares no node with the original, or between two of its own places. */
export function rewrite(statements: Statement[], rewriter: Rewriter): Statement[] {
  const expression = (original: Expression): Expression => {
    const copy = mapOperands(original, expression) as Expression;
    return rewriter.expression?.(copy) ?? copy;
  };
  const list = (originals: Statement[]): Statement[] => {
    const out: Statement[] = [];
    for (const original of originals) {
      const copy = mapBodies(mapOperands(original, expression) as Statement, list);
      const result = rewriter.statement?.(copy) ?? copy;
      if (Array.isArray(result)) for (const each of result) out.push(each);
      else out.push(result);
    }
    return out;
  };
  return list(statements);
}

/** Replaces the numbers in some code. What does not change is shared with the original. */
export function substitute(
  statements: Statement[],
  replace: (number: Expression) => Expression,
): Statement[] {
  let changes = 0;
  const expression = (part: Expression): Expression => {
    if (part.op === 'cell') return part;
    if (part.op !== 'number') return unlessSame(part, () => mapOperands(part, expression) as Expression);
    const replaced = replace(part);
    if (replaced !== part) changes++;
    return replaced;
  };
  const unlessSame = <T>(original: T, copy: () => T): T => {
    const before = changes;
    const copied = copy();
    return changes === before ? original : copied;
  };
  const list = (originals: Statement[]): Statement[] =>
    originals.map((each) =>
      unlessSame(each, () => mapBodies(mapOperands(each, expression) as Statement, list)),
    );
  return list(statements);
}

/** Visits every statement, outer ones first. */
export function eachStatement(statements: Statement[], visit: (statement: Statement) => void): void {
  for (let index = 0; index < statements.length; index++) {
    const statement = statements[index];
    visit(statement);
    const { op } = statement;
    if (op === 'if') {
      eachStatement(statement.yes, visit);
      eachStatement(statement.no, visit);
    } else if (op === 'block' || op === 'repeat' || op === 'loop') {
      eachStatement(statement.body, visit);
      if (op === 'loop') eachStatement(statement.overrun, visit);
    }
  }
}

/** Whether the statement, or one inside it, passes the test. */
export function holds(statement: Statement, test: (statement: Statement) => boolean): boolean {
  return test(statement) || bodiesOf(statement).some((body) => body.some((inner) => holds(inner, test)));
}

export function eachPart(expression: Expression, visit: (part: Expression) => void): void {
  visit(expression);
  if (expression.op === 'number' || expression.op === 'cell') return;
  const operands = operandsOf(expression);
  for (let at = 0; at < operands.length; at++) eachPart(operands[at], visit);
}

/** Visits every part of every expression in the statements. */
export function eachExpression(statements: Statement[], visit: (part: Expression) => void): void {
  eachStatement(statements, (statement) => {
    const operands = operandsOf(statement);
    for (let at = 0; at < operands.length; at++) eachPart(operands[at], visit);
  });
}

/** Visits the cells that this one node may read or write. */
export function eachCellOf(node: Node, visit: (cell: number) => void): void {
  switch (node.op) {
    case 'cell':
    case 'set':
    case 'roll':
    case 'chance':
      return visit(node.cell);
    case 'item':
    case 'store':
    case 'forget':
      for (let offset = 0; offset < node.length; offset++) visit(node.cell + offset);
  }
}

/** The uses of a node, for liveness: the cells that its operands may read. */
export function eachCellRead(node: Node, visit: (cell: number) => void): void {
  const operands = operandsOf(node);
  for (let index = 0; index < operands.length; index++) {
    const operand = operands[index];
    const { op } = operand;
    if (op === 'cell' || op === 'item') eachCellOf(operand, visit);
    if (op !== 'cell' && op !== 'number') eachCellRead(operand, visit);
  }
}

/** Whether the statement kills its cells, for liveness. A `store` leaves all but one of its row as they were. */
export function overwrites(node: Node): boolean {
  return node.op === 'set' || node.op === 'roll' || node.op === 'chance' || node.op === 'forget';
}

export function cellsWritten(statements: Statement[]): Set<number> {
  const cells = new Set<number>();
  const add = (cell: number): unknown => cells.add(cell);
  eachStatement(statements, (statement) => eachCellOf(statement, add));
  return cells;
}

export function cellsRead(statements: Statement[]): Set<number> {
  const cells = new Set<number>();
  eachStatement(statements, (statement) => eachCellRead(statement, (cell) => cells.add(cell)));
  return cells;
}

export function mayFault(expression: Expression): boolean {
  if (expression.op === 'number' || expression.op === 'cell') return false;
  return ('fault' in expression && expression.fault !== undefined) || operandsOf(expression).some(mayFault);
}

/** Whether the statements never reach their end, as far as their last one shows. */
export function jumpsAway(statements: Statement[]): boolean {
  const last = statements.at(-1);
  if (last?.op === 'if') return jumpsAway(last.yes) && jumpsAway(last.no);
  return last?.op === 'leave' || last?.op === 'end' || last?.op === 'fault';
}
