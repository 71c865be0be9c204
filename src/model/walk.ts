import type { Expression, Statement } from './model.js';

export function operandsOf(expression: Expression): Expression[] {
  switch (expression.op) {
    case 'number':
    case 'cell':
      return [];
    case 'item':
      return [expression.index];
    case 'not':
      return [expression.value];
    case 'choose':
      return [expression.condition, expression.yes, expression.no];
    default:
      return [expression.left, expression.right];
  }
}

/** The expressions that the statement itself evaluates, in order. */
export function expressionsOf(statement: Statement): Expression[] {
  switch (statement.op) {
    case 'set':
      return [statement.value];
    case 'store':
      return [statement.index, statement.value];
    case 'roll':
      return [statement.sides];
    case 'chance':
      return [statement.hits, statement.outOf];
    case 'if':
      return [statement.condition];
    case 'repeat':
      return [statement.count];
    case 'note':
      return statement.values;
    default:
      return [];
  }
}

export function bodiesOf(statement: Statement): Statement[][] {
  if (statement.op === 'if') return [statement.yes, statement.no];
  return statement.op === 'repeat' || statement.op === 'block' ? [statement.body] : [];
}

/** Visits every statement, outer ones first. */
export function eachStatement(statements: Statement[], visit: (statement: Statement) => void): void {
  for (const statement of statements) {
    visit(statement);
    for (const body of bodiesOf(statement)) eachStatement(body, visit);
  }
}

export function eachPart(expression: Expression, visit: (part: Expression) => void): void {
  visit(expression);
  for (const operand of operandsOf(expression)) eachPart(operand, visit);
}

/** Visits every part of every expression in the statements. */
export function eachExpression(statements: Statement[], visit: (part: Expression) => void): void {
  eachStatement(statements, (statement) => {
    for (const expression of expressionsOf(statement)) eachPart(expression, visit);
  });
}

/** Visits the cells that this one node may read or write. */
export function eachCellOf(node: Expression | Statement, visit: (cell: number) => void): void {
  if (!('cell' in node)) return;
  const length = 'length' in node ? node.length : 1;
  for (let offset = 0; offset < length; offset++) visit(node.cell + offset);
}

export function cellsWritten(statements: Statement[]): Set<number> {
  const cells = new Set<number>();
  eachStatement(statements, (statement) => eachCellOf(statement, (cell) => cells.add(cell)));
  return cells;
}

export function cellsRead(statements: Statement[]): Set<number> {
  const cells = new Set<number>();
  eachExpression(statements, (part) => eachCellOf(part, (cell) => cells.add(cell)));
  return cells;
}

export function mayFault(expression: Expression): boolean {
  return ('fault' in expression && expression.fault !== undefined) || operandsOf(expression).some(mayFault);
}

/** Whether the statements never reach their end, as far as their last one shows. */
export function jumpsAway(statements: Statement[]): boolean {
  const last = statements.at(-1);
  if (last?.op === 'if') return jumpsAway(last.yes) && jumpsAway(last.no);
  return last?.op === 'leave' || last?.op === 'end' || last?.op === 'fault';
}
